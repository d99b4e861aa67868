"""ZURPG's template tags."""
