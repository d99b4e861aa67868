"""The rules and the log, in words."""
