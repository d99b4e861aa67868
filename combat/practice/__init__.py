"""The practice arena: no DM, and nothing is written to any sheet."""
