"""A character as JSON, and as the forum's BBCode. Both read back as the same character."""

import base64
from collections.abc import Collection
from typing import Literal

import msgspec

from rules.rewards import half_price
from rules.zurpg.build import Build, budget
from rules.zurpg.describe import describe
from rules.zurpg.entries import Entry
from rules.zurpg.forum.profile import Box, Profile
from rules.zurpg.language import Attack
from rules.zurpg.sheet import Sheet
from rules.zurpg.terms import BOUGHT, Bought, label

EXPORT_FORMAT = 1
_ESCAPES = str.maketrans({letter: f"&#{ord(letter)};" for letter in "&[]="})
_SECTIONS = {"": "", "item": "Personal Item", "signature": "Signature Skills"}


class Export(msgspec.Struct, forbid_unknown_fields=True):
    game: Literal["zurpg"]
    format: int
    character: Profile


def as_json(profile: Profile) -> str:
    return msgspec.json.format(msgspec.json.encode(Export("zurpg", EXPORT_FORMAT, profile))).decode() + "\n"


def _safe(text: str) -> str:
    """Users' text stays text: it can open no tag and no attribute."""
    return text.translate(_ESCAPES)


def _name(text: str) -> str:
    """Besides, quotes around a name or round brackets in it would be read as markup."""
    text = _safe(text).replace("(", "&#40;")
    return f"&#{ord(text[0])};{text[1:]}" if text[0] in "\"'“‘" else text


def _line(name: str, value: object) -> str:
    return f"[*][b]{name}[/b]: {value}"


def _roll(attack: Attack) -> list[str]:
    dice = f" amount-a={attack.dice:+}" if attack.dice and isinstance(attack.dice, int) else ""
    defence = f" amount-b={attack.defence_dice:+}" if attack.defence_dice else ""
    hits = f" * {attack.hits}" if 1 < attack.hits < 10 else ""
    amount, _, neutral = attack.damage.partition(" ")
    return [
        f"[*][dice type-a={label(attack.roll)}{dice} type-b={label(attack.against)}{defence}]{hits}",
        _line("Neutral Damage" if neutral else "Damage", amount.title()),
    ]


def _box(box: Box, from_compendium: bool) -> str:
    entry: Entry = box.entry
    mark = ("Equipped" if entry.is_item else "Enabled") if box.equipped else "Disabled" * entry.is_counter_skill
    title = (f"({entry.points}) " if entry.points else "") + _name(entry.name) + (f" ({mark})" if mark else "")
    lines = [_line("SELL VALUE", f"[Rupees]{half_price(entry.price)}[/Rupees]")] if entry.price is not None else []
    lines += [_line("Amount", f"[Amount]{box.amount}[/Amount]")] * (box.amount > 1)
    lines += [_line("REQUIREMENTS", "Two-Handed")] * (entry.hands == 2)
    lines += [_line("DESCRIPTION", _safe(" ".join(entry.text.split())))] * bool(entry.text)
    lines += [_line(label(stat), f"{amount:+}") for stat, amount in entry.bonuses.items()]
    for action in entry.actions:
        if action.attack:
            lines.append(f"[*][b]Attack, {_safe(action.name).replace(':', '')}[/b]:")
            lines += [line for attack in (action.attack, *action.then) for line in _roll(attack)]
    lines += [_line("RULES", _safe(" ".join(f"{rule.title} {rule.text}".split()))) for rule in describe(entry)]
    if not from_compendium:
        lines.append(_line("SITE DATA", f"[size=1]{base64.b64encode(msgspec.json.encode(entry)).decode()}[/size]"))
    return f"[box={title}][list]\n" + "\n".join(lines) + "\n[/list][/box]"


def as_bbcode(profile: Profile, sheet: Sheet, compendium: Collection[str]) -> str:
    """`compendium`: the names of the entries that any site knows, which need no data of their own."""

    def stat(name: Bought) -> str:
        base, total = profile.stats[name], sheet.sum(name).total
        return f"{name}={f'{total}/' if name in ('hearts', 'magic') else ''}{base} ({total - base:+})"

    passives = sum(box.entry.points for box in profile.boxes)
    points = budget(Build(profile.stats, tuple(profile.affinities), passives), profile.awarded_points)
    attributes = [
        f"name={_name(profile.name)}",
        *map(stat, BOUGHT),
        f"initiative={sheet.initiative} attack-dice={sheet.sum('attack_dice').total}",
        f"defense-dice={sheet.sum('defense_dice').total} armor={sheet.sum('armor').total}",
        f"stat-points={max(0, points.left)}/{points.used + 1} heart-containers={profile.heart_containers}",
        f"rupees={profile.rupees}",
    ]
    parts = [f"[stats {' '.join(attributes)}]{', '.join(map(label, profile.affinities)) or 'None'}[/stats]"]
    facts = {"Race": profile.race, "Reroll Points": str(profile.reroll_points or ""), "Blessing": profile.blessing}
    facts["Earned Signature Skills"] = str(profile.signature_skills or "")
    parts += [f"[b]{name}[/b]: {_safe(value)}" for name, value in facts.items() if value]
    prose = {"Description": profile.description, "Other bonuses": profile.other_bonuses}
    parts += [f"[box={name}]{_safe(text)}[/box]" for name, text in prose.items() if text]
    for role, heading in _SECTIONS.items():
        boxes = [_box(box, box.entry.name in compendium and not role) for box in profile.boxes if box.role == role]
        parts += [f"[b]{heading}[/b]"] * bool(heading and boxes) + boxes
    return "\n\n".join(parts) + "\n"
