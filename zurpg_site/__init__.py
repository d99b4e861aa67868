"""This package holds the settings, the routes, the ASGI application and the `zurpg` command."""

__version__ = "0.1.0"
