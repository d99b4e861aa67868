"""Each module here is a command of its name."""
