"""Plays commands on a battle."""
