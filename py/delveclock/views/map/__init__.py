"""Maps as geometry. `referee.Cartographer` and `known.known_chart` are the ways in."""
