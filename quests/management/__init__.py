"""This app's part of `manage.py`."""
