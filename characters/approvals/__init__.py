"""What a player asks the DMs for: the player's workshop, and the DMs' desk."""
