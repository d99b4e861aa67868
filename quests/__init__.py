"""The bounty board, quests, sessions and rewards."""
