#!/usr/bin/env python
import sys

from zurpg_site.server.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
