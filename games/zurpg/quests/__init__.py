"""Holds the rewards, checks, thefts and sample world of ZURPG's quests."""
