"""The compendium's pages."""
