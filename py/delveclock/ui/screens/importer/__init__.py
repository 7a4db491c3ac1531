"""The Import screen: paste, drop or pick, look over what was read, and play."""
