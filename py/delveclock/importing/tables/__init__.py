"""Reads random tables as people really write them.

`reader.read_tables` is the way in. Each kind of text becomes `Draft`s, which `finish` turns into
`FoundTable`s with a die and a name, and `placing` puts those into a dungeon.
"""
