"""The Rules screen: how to play, the rulings and the credits."""
