"""For whoever runs the site: becoming its host, its health and settings, and backups."""
