"""Describes a battle as plain data: its state, the commands that change it, and the events that they yield."""
