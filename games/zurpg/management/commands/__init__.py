"""Holds ZURPG's own management commands."""
