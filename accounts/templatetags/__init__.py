"""Template tags that need this app."""
