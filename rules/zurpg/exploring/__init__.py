"""Plays what happens between battles (X).

It runs on the battle engine, with no turns, so an ability means the same in both.
"""
