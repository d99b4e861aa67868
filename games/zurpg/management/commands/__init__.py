"""ZURPG's own management commands."""
