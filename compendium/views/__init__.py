"""These are the compendium's pages."""
