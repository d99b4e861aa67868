"""Offers a generated dungeon for each day, which is the same for everyone."""
