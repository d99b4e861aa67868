"""This package is this app's part of `manage.py`."""
