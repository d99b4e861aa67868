"""Holds the terms, the tools and the sample of Skirmish's quests."""
