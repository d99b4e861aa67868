"""The `zurpg` command, and the server that it starts."""
