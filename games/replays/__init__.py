"""Going over a game again: its record, its replay and its review."""
