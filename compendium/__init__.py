"""This app is the compendium: every game's entries, their pages, and the editor in which DMs write them."""
