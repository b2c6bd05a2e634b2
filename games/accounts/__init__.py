"""Signing up and in, people who are looked after, and what an account has in every feature."""
