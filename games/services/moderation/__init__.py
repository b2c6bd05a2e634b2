"""What moderators can do. Each act checks who is asking, and is logged in the transaction that carries it out."""
