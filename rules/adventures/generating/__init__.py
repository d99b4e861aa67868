"""Makes a dungeon from a seed: first its plan, then its words, and last the strength of its foes."""
