"""Reads and prints the files that carry an adventure from one site to another."""
