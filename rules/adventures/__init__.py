"""This package holds adventures: their model, how they are played, and the checker. Every game shares it."""
