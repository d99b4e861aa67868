"""Seeded battles through the real views, played only with what the pages offer. See `test_random_battles.py`."""
