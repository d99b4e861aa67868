"""Rupees are the site's money: chests hold them, and posters offer them. A game may do without."""

from characters.models import Currency
from characters.per_game import GAME_CHARACTERS


def has_rupees(game: str) -> bool:
    return Currency.RUPEES in GAME_CHARACTERS[game].currencies
