"""Reads one item or skill, from its title and lines."""

import re

from msgspec import structs

from rules.rewards import half_price
from rules.zurpg import language
from rules.zurpg.content.entries import MAX_NOTE, Entry
from rules.zurpg.forum.box_lines import BoxLines
from rules.zurpg.forum.export import UNNAMED, from_site_data, name_as_read
from rules.zurpg.forum.kinds import guess_kind, with_kind
from rules.zurpg.forum.labels import plain_case, unbulleted
from rules.zurpg.forum.markup import unescaped
from rules.zurpg.forum.matching import attacks_of, same_numbers
from rules.zurpg.forum.profile import Box, Role
from rules.zurpg.forum.rolls import HINTS_AT_AIM

_MARK = re.compile(r"\( ?(equipped|enabled|disabled) ?\)$", re.IGNORECASE)
_COST = re.compile(r"\( ?([0-9]{1,2}) ?\) ?")
_SHOOTS = re.compile(r"(?:\b|long|short|cross)bow\b|\b(?:sling|slingshot|boomerang|hookshot)\b")
_ROLES: dict[str, Role] = {"personal": "item", "signature": "signature", "spare": "spare"}


def is_marked(title: str) -> bool:
    return bool(_MARK.search(title[-20:]) or _COST.match(title))


def _entry(lines: BoxLines, mark: str, section: str) -> Entry:
    actions, text = lines.finish(), " ".join(lines.text)
    if len(text) > language.MAX_TEXT:
        lines.kept.insert(0, text)
        text = ""
    note = "\n".join(lines.kept)
    if len(note) > MAX_NOTE:
        lines.warnings.append(
            f"{lines.name} has more text than a card holds. All of it is in the imported profile."
        )
    sell_value = lines.numbers.get("sell value")
    entry = Entry(
        lines.name,
        "skill",
        text=text,
        price=None if sell_value is None else 2 * sell_value,
        affinity=lines.affinity,
        requires=lines.requires,
        note=note[:MAX_NOTE],
        bonuses={stat: amount for stat, amount in lines.bonuses.items() if amount},
        actions=actions,
        triggers=(language.Trigger("battle_start", tuple(lines.opening)),) if lines.opening else (),
    )
    entry = with_kind(entry, *guess_kind(entry, mark, section, lines.numbers, lines.two_handed))
    return structs.replace(entry, points=lines.numbers.get("stat point cost", 0))


def _guesses(entry: Entry, lines: BoxLines, section: str) -> list[str]:
    """Gives warnings where the profile suggests more than could be read from it."""
    found = []
    said_reach = any(move.aim.reach for move in (lines.shared, *lines.moves))
    is_cast = any(action.magic and attack.roll == "wisdom" for action, attack in attacks_of(entry))
    if attacks_of(entry) and not said_reach and (is_cast or _SHOOTS.search(plain_case(entry.name))):
        found.append(f"{entry.name}: the profile does not say that it is ranged, so it is melee.")
    for line in lines.kept if attacks_of(entry) else ():
        is_told = line.startswith("RULES:") or any(line[:80] in warning for warning in lines.warnings[:50])
        if HINTS_AT_AIM.search(plain_case(line)) and not is_told:
            found.append(f"{entry.name}: “{line[:80]}” is kept as text, and does not change how it is aimed.")
    if "spell" in section and entry.kind == "skill":
        found.append(f"{entry.name} is read as a skill, because a spell needs an affinity and a Magic cost.")
    return found


def _is_unedited(exact: Entry, read: Entry) -> bool:
    prices = [None if each.price is None else half_price(each.price) for each in (exact, read)]
    is_same_name = plain_case(name_as_read(exact.name)) == plain_case(read.name)
    return (
        is_same_name
        and prices[1] in (None, prices[0])
        and exact.points == read.points
        and same_numbers(exact, read)
    )


def read_box(title: str, body: list[str], section: str = "") -> tuple[Box, list[str]]:
    """Returns the box and its warnings. `section` is the heading that it stands under, in plain case."""
    marked, cost = _MARK.search(title[-20:]), _COST.match(title)
    name = unescaped(title[cost.end() if cost else 0 : len(title) - len(marked[0]) if marked else None]).strip()
    lines, mark = BoxLines(name[: language.MAX_NAME].strip() or UNNAMED), marked[1].lower() if marked else ""
    if len(name) > language.MAX_NAME:
        lines.kept.append(name)
    if cost:
        lines.numbers["stat point cost"] = int(cost[1])
    for line in filter(None, map(unbulleted, body)):
        lines.read(unescaped(line))
    entry = _entry(lines, mark, section)
    role: Role = next((role for word, role in _ROLES.items() if word in section), "")
    amount = max(1, lines.numbers.get("amount", 1))
    box = Box(entry, mark in ("equipped", "enabled"), amount, role, stolen_by=lines.stolen_by)
    if lines.data:
        # Our own export carries an entry's data, which counts as long as nobody has edited the numbers beside it.
        exact = from_site_data(lines.data, Entry)
        if exact and _is_unedited(exact, entry):
            return structs.replace(box, entry=exact, exact=True), []
        lines.warnings.append(f"{entry.name} has been edited since it was exported, so it is read from its text.")
    if lines.numbers.get("amount") == 0:
        lines.warnings.append(f"{entry.name} has an Amount of 0, and comes as one unless it is left out.")
    return box, lines.warnings + _guesses(entry, lines, section)
