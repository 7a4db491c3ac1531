"""Sharing a dungeon as a link, and opening one."""
