"""These are the forms of the board, of a quest's sessions and of its preparation."""
