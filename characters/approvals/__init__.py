"""This package handles what a player asks the DMs for, in the player's workshop and at the DMs' desk."""
