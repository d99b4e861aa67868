"""Holds the rules of Skirmish, a game of small numbers, ranked Traits and a square grid."""

SKIRMISH = "skirmish"  # the game's key
