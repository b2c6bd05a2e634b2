"""Keeping open pages up to date: sockets, polling, feeds, threads and tasks. It knows nothing of dominoes."""
