"""This app stores battles, plays their commands and draws them in the browser."""
