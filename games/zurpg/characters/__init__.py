"""Holds ZURPG's builder, sheet, gear, shop and workshop."""
