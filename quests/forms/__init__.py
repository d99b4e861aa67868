"""These are the forms of the board, and of a quest's sessions."""
