"""Holds ZURPG's template tags."""
