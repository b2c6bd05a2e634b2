"""Learning the game: the rules page, and a guided round."""
