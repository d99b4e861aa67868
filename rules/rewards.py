"""Prices and payouts (C12, Q2)."""

HEART_CONTAINERS = range(1, 4)


def shares(rupees: int, among: int) -> list[int]:
    """An even split whose remainder goes out one by one from the first, so that none vanish."""
    return [rupees // among + (place < rupees % among) for place in range(among)]


def half_price(price: int) -> int:
    return price // 2


def sell_value(price: int, *, paid: int, has_quested: bool) -> int:
    """Half the price; until the first quest, all that was paid."""
    return half_price(price) if has_quested else paid
