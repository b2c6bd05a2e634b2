"""Calling people who have the site closed: by Web Push, or failing that by mail."""
