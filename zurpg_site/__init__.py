"""Settings, routes, the ASGI application and the `zurpg` command."""
