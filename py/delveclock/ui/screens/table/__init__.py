"""The Table screen, and its sheets."""
