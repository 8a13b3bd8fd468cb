"""Packs as spreadsheets, one row per card."""
