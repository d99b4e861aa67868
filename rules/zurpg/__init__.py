"""Holds the rules of the Zelda Universe RPG. Ids such as D3 or C9 name the rule that a piece of code plays."""

ZURPG = "zurpg"  # the game's key
