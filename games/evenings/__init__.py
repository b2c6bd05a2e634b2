"""A club's evening, online or with real tiles: who is here, the tables, and one board."""
