"""The recap of a delve, from its part of the log."""
