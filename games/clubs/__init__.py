"""Clubs: a family's own table, rules and seasons."""
