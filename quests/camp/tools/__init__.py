"""The DM's forms between battles."""
