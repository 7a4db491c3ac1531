"""Maps as geometry. `referee.Cartographer` and `known.known_map` are the ways in."""
