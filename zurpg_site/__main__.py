"""Runs the `zurpg` command as `python -m zurpg_site`."""

from zurpg_site.server.cli import main

main()
