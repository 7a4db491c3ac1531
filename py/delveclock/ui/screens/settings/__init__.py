"""Backup, storage, theme and dice."""
