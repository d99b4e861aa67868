"""Describes characters and their numbers, outside any battle."""
