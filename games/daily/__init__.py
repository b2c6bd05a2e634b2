"""The daily deal: the same tiles for everyone, against bots that always answer alike."""
