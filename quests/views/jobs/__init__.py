"""Serves the pages around a standing job: its notice, setting out on it, a party's run, and its publishing."""
