"""This package holds template tags that need this app."""
