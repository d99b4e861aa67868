"""Holds Skirmish's builder and sheet, and its requests for Traits and Weaknesses."""
