"""How a game came out, and the ratings and sums that follow."""
