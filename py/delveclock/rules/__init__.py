"""The game. Pure: no I/O, no time and no global random."""
