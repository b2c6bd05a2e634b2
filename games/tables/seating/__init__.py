"""Filling a table's seats."""
