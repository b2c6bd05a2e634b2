"""Score pads: games played with real tiles, and old score sheets."""
