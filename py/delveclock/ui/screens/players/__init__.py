"""What the players see: in a window, on the turned tablet, and on paper."""
