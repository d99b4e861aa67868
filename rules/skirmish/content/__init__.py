"""Holds the compendium's format, and the content that comes with the site."""
