"""Each game is a package here, which the setting GAMES names. Nothing else on the site asks which game it is."""
