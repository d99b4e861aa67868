"""Puts the rules and the log into words."""
