"""A player's games and figures, and the leaderboards."""
