"""A guided round for someone who has never played. Its moves are in its address, so it stores nothing."""
