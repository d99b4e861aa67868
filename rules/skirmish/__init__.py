"""Skirmish: small numbers, ranked Traits and a square grid."""
