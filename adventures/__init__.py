"""This app keeps adventures: the library, the editor, and files in and out. `rules.adventures` has their rules."""
