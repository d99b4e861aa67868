"""This app holds the bounty board, quests, sessions and rewards."""
