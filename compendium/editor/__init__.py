"""This package is the editor of entries.

It is generated from the types of a game's content, so it cannot fall behind them.
"""
