"""Each module is a command of `zurpg` and `manage.py`."""
