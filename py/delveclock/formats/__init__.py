"""Saves, links and files, read and written."""
