#!/usr/bin/env python
"""Runs a management command on the real data folder. To develop, use `make dev`."""

import sys

from zurpg_site.server.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
