"""Older formats, turned into today's as they are read. Nothing else knows their shape."""
