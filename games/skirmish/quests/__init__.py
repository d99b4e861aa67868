"""Holds the terms, the preparation and the sample of Skirmish's quests."""
