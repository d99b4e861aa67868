"""The pages of the board and of a quest."""
