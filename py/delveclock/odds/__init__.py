"""Exact odds, from the same steps that play uses. Nothing here is sampled."""
