"""This package holds the DM's forms between battles."""
