"""ZURPG's quests: their rewards, checks, thefts and the sample world."""
