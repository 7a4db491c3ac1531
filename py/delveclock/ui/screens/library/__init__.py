"""The Dungeons screen: dungeons and games side by side, and the bin."""
