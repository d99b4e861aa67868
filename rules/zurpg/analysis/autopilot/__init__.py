"""Plays a fighter. It asks the engine what is legal, and guesses what each thing is worth, in Hearts."""
