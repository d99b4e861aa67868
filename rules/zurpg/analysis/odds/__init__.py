"""Finds exact odds, by walking an action's own hooks with every result of the dice at once."""
