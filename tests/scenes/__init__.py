"""Plays scenes, the rules as worked battles with scripted dice, through the real engine."""
