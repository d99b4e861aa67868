"""Notices, and the ways that they reach a user: the inbox, and email."""
