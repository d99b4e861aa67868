"""Works out prices and payouts (C12, Q2)."""

HEART_CONTAINERS = range(1, 4)


def shares(rupees: int, among: int) -> list[int]:
    """Makes an even split whose remainder goes out one by one from the first, so that none vanish."""
    return [rupees // among + (1 if place < rupees % among else 0) for place in range(among)]


def half_price(price: int) -> int:
    return price // 2


def sell_value(price: int | None, *, paid: int, has_quested: bool) -> int | None:
    """Returns what a thing sells for.

    Until the first quest, what was bought sells for what was paid. Anything else sells for half its price.
    """
    if paid and not has_quested:
        return paid
    return None if price is None else half_price(price)
