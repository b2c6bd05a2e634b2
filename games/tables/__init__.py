"""A game played online, from its first seat to its last move."""
