"""Gives each spot of a plan its role, so that battles, rests and puzzles take turns and no room is empty.

Every battle lies on the way to the ending, so a party that hurries fights the same ones as a party that explores.
"""

from collections import Counter
from random import Random

from rules.adventures.generating.plan import Extra, Plan, Role, Spot, laid

BATTLES_BETWEEN_RESTS = 3
# The most of each that a dungeon has, and so the least that a theme must offer.
MOST: dict[Role | Extra, int] = {
    "lair": 9,
    "hall": 10,
    "rest": 3,
    "puzzle": 3,
    "trial": 3,
    "secret": 2,
    "trap": 2,
    "cache": 2,
}


def _has_three_in_a_row(plan: Plan, role: Role) -> bool:
    """Looks both in the order of the mission and along the doors."""
    alike = {n for n, spot in enumerate(plan.spots) if spot.role == role}
    return any({n - 1, n + 1} <= alike or len(alike.intersection(plan.neighbours(n))) > 1 for n in alike)


def _place_battles(plan: Plan, chance: Random) -> bool:
    """Makes lairs of a third of the rooms, the boss's included, and says whether they fitted."""
    plan.spots[plan.holder_of("item")].role = "lair"
    wanted = round(len(plan.spots) / 3) - 2
    free = [n for n, spot in enumerate(plan.spots) if not (spot.role or spot.is_optional)]
    chance.shuffle(free)
    while wanted and free:
        lairs = [n for n, spot in enumerate(plan.spots) if spot.role == "lair"]
        farthest = max(free, key=lambda n: min(3, *(abs(n - lair) for lair in lairs)))
        free.remove(farthest)
        spot = plan.spots[farthest]
        spot.role = "lair"
        if _has_three_in_a_row(plan, "lair"):
            spot.role = None
        else:
            wanted -= 1
    return not wanted


def _place_rests(plan: Plan) -> None:
    lairs = [n for n, spot in enumerate(plan.spots) if spot.role == "lair"]
    stretches = -(-len(lairs) // BATTLES_BETWEEN_RESTS)
    for stretch in range(1, stretches):
        fought = stretch * len(lairs) // stretches
        before, after = lairs[fought - 1], lairs[fought]
        if free := [spot for spot in plan.spots[before:after] if not (spot.role or spot.holds)]:
            free[0].role = "rest"
        else:
            plan.spots[before].extras.append("rest")


def _fill(plan: Plan, chance: Random) -> None:
    """Makes halls, puzzles and trials of the rest. Each is unlike the room before it, where that can be."""
    counts = Counter(spot.role for spot in plan.spots)
    most = min(MOST["puzzle"], 1 + len(plan.spots) // 12)
    for n, spot in enumerate(plan.spots):
        if spot.role:
            continue
        roles: list[Role] = ["hall", "puzzle", "trial"]
        roles = [each for each in roles if counts[each] < (MOST["hall"] if each == "hall" else most)]
        roles = [each for each in roles if each != plan.spots[n - 1].role] or roles
        spot.role = chance.choices(roles, [3 if each == "hall" else 1 for each in roles])[0]
        counts[spot.role] += 1


def _share(extra: Extra, hosts: list[Spot], chance: Random) -> None:
    """Adds something to the least busy of some rooms."""
    hosts = [spot for spot in hosts if extra not in spot.extras]
    min(chance.sample(hosts, len(hosts)), key=lambda spot: (len(spot.extras), spot.role != "hall")).extras.append(
        extra
    )


def _add_extras(plan: Plan, chance: Random) -> None:
    boss = next(n for n, spot in enumerate(plan.spots) if spot.role == "boss")
    inside = plan.spots[1 : boss - 1]
    if before_the_item := plan.spots[1 : plan.holder_of("item")]:
        _share("stash", before_the_item, chance)
    lacking: list[Extra] = ["puzzle", "trial"] if len(plan.spots) >= 8 else ["puzzle"]
    for extra in lacking:
        if all(spot.role != extra for spot in plan.spots):
            _share(extra, inside, chance)
    for _ in range(1 if len(plan.spots) < 18 else 2):
        _share("trap", [spot for spot in inside if spot.role not in ("lair", "rest")], chance)
        _share("cache", plan.spots[1:boss], chance)


def paced(rooms: int, chance: Random) -> Plan:
    plan = laid(rooms, chance)
    while not _place_battles(plan, chance):
        plan = laid(rooms, chance)
    _place_rests(plan)
    _fill(plan, chance)
    _add_extras(plan, chance)
    return plan
