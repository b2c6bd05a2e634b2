"""For whoever runs the site: its first superuser, its health and settings, housekeeping and backups."""
