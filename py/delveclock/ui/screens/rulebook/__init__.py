"""The Rules screen: how to play, the rulings, settings, backup and credits."""
