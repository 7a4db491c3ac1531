"""The sample dungeon and the standard treasure tables, as data."""
