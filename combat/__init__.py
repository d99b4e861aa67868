"""Battles in the browser: storage, commands and panels."""
