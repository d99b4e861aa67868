"""Holds the site's own management commands."""
