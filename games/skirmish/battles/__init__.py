"""Skirmish's encounters: how they open, and the DM's tools."""
