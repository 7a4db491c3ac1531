"""Everything that can happen at the table. Each function here makes a move for `play`."""
