"""Changes to a dungeon, and `revise`, which carries games across one. Pure."""
