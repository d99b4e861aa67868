"""Skirmish: small numbers, ranked Traits and a square grid."""

SKIRMISH = "skirmish"  # the game's key
