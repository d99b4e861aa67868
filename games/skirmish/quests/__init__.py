"""Skirmish's quests: their terms, their preparation and a sample."""
