"""Holds the rules of the games: plain Python, with no Django, clock or randomness of its own."""
