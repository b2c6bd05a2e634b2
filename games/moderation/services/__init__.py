"""Each ruling checks who is asking, and is logged in the transaction that carries it out."""
