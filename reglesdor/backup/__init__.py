"""Backups: the automatic ones, repair after damage, and the file that goes to another laptop."""
