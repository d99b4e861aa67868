"""Runs `python -m development`, which is `make dev`."""

from development.server import main

main()
