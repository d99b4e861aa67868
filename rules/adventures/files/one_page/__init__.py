"""Turns an export of Oleg Dolya's One Page Dungeon generator into an adventure."""
