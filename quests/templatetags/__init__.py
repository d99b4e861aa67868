"""Holds the tags by which any page shows something of the board."""
