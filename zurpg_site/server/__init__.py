"""This package holds the `zurpg` command, and the server that it starts."""
