"""Holds one package for each game that the setting GAMES names. Nothing else on the site asks which game it is."""
