"""Writes a character as JSON, and as the forum's BBCode. Both read back as the same character."""

import base64
from collections.abc import Collection, Sequence
from typing import Literal, TypeVar

import msgspec

from rules.rewards import half_price
from rules.words import label
from rules.zurpg.content.entries import Entry
from rules.zurpg.forum.markup import MAX_BYTES, clean, unescaped
from rules.zurpg.forum.profile import Box, PastLine, Profile
from rules.zurpg.language import Attack
from rules.zurpg.language.terms import BOUGHT, Bought
from rules.zurpg.projection.dm_notes import for_players
from rules.zurpg.sheets.build import Build, budget
from rules.zurpg.sheets.sheet import Sheet
from rules.zurpg.text.describe import describe

T = TypeVar("T")

EXPORT_FORMAT = 1
NO_RACE, UNNAMED = "None yet", "Unnamed"
_ESCAPES = str.maketrans({letter: f"&#{ord(letter)};" for letter in "&[]="})
_SECTIONS = {"": "", "item": "Personal Item", "signature": "Signature Skills", "spare": "Spare Passives"}


class Export(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    game: Literal["zurpg"]
    format: int
    character: Profile
    ledger: list[PastLine] = []  # newest first
    portrait: bytes = b""
    appearance: dict[str, str] = {}

    def __str__(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self)).decode() + "\n"


def as_json(
    profile: Profile,
    ledger: Sequence[PastLine] = (),
    portrait: bytes = b"",
    appearance: dict[str, str] | None = None,
) -> str:
    """Writes a profile as JSON.

    The ledger's oldest lines give way, with a line that says so, where an import could not take them all.
    """
    export = Export("zurpg", EXPORT_FORMAT, profile, list(ledger), portrait, appearance or {})
    kept = len(ledger)
    while len((text := str(export)).encode()) > MAX_BYTES and kept:
        kept = kept * 4 // 5
        cut = PastLine(ledger[kept].at, f"{len(ledger) - kept:,} earlier lines did not fit in the export")
        export.ledger = [*ledger[:kept], cut]
    return text


def _site_data(content: msgspec.Struct) -> str:
    return f"[size=1]{base64.b64encode(msgspec.json.encode(content)).decode()}[/size]"


def from_site_data(text: str, shape: type[T]) -> T | None:
    try:
        data = base64.b64decode(text)
        content = msgspec.json.decode(data, type=shape)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
    return None if has_null(data) else content


def has_null(json: bytes) -> bool:
    """Looks for a null character, which PostgreSQL cannot store."""
    return b"\\u0000" in json.replace(b"\\\\", b"")


def _safe(text: str) -> str:
    """Escapes users' text, so that it can open no tag and no attribute."""
    return text.translate(_ESCAPES)


def _name(text: str) -> str:
    """Escapes a name, including the quotes and round brackets that would be read as markup."""
    text = _safe(" ".join(text.split())).replace("(", "&#40;")
    return f"&#{ord(text[0])};{text[1:]}" if text.startswith(tuple("\"'“‘")) else text


def name_as_read(name: str) -> str:
    """Returns what is left of a name in a post, which holds no control characters."""
    return unescaped(clean(_name(name))).strip() or UNNAMED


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
    if box.equipped:
        mark = "Equipped" if entry.is_item else "Enabled"
    else:
        mark = "Disabled" if entry.is_counter_skill else ""
    title = (f"({entry.points}) " if entry.points else "") + _name(entry.name) + (f" ({mark})" if mark else "")
    lines = [_line("SELL VALUE", f"[Rupees]{half_price(entry.price)}[/Rupees]")] if entry.price is not None else []
    if box.amount > 1:
        lines.append(_line("Amount", f"[Amount]{box.amount}[/Amount]"))
    if box.stolen_by:
        lines.append(_line("Stolen by", _name(box.stolen_by)))
    if entry.hands == 2:
        lines.append(_line("REQUIREMENTS", "Two-Handed"))
    if entry.text:
        lines.append(_line("DESCRIPTION", _safe(" ".join(entry.text.split()))))
    lines += [_line(label(stat), f"{amount:+}") for stat, amount in entry.bonuses.items()]
    for action in entry.actions:
        if action.attack:
            lines.append(f"[*][b]Attack, {_name(action.name).replace(':', '')}[/b]:")
            lines += [line for attack in (action.attack, *action.then) for line in _roll(attack)]
    lines += [
        _line("RULES", _safe(" ".join(f"{rule.title} {rule.text}".split())))
        for rule in describe(for_players(entry))
    ]
    if not from_compendium:
        lines.append(_line("SITE DATA", _site_data(entry)))
    return f"[box={title}][list]\n" + "\n".join(lines) + "\n[/list][/box]"


def as_bbcode(profile: Profile, sheet: Sheet, compendium: Collection[Entry]) -> str:
    """Writes a profile. `compendium` holds the entries that any site knows, which need no data of their own."""

    def stat(name: Bought) -> str:
        base, total = profile.stats[name], sheet.sum(name).total
        return f"{name}={f'{total}/' if name in ('hearts', 'magic') else ''}{base} ({total - base:+})"

    passives = sum(box.points for box in profile.boxes)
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
    facts = {
        "Race": profile.race or NO_RACE,
        "Reroll Points": str(profile.reroll_points or ""),
        "Blessing": profile.blessing,
    }
    facts["Earned Signature Skills"] = str(profile.signature_skills or "")
    facts["Experience"] = str(profile.experience or "")
    parts += [f"[b]{name}[/b]: {_safe(' '.join(value.split()))}" for name, value in facts.items() if value]
    if profile.race_rules:
        parts.append(f"[b]Race Data[/b]: {_site_data(profile.race_rules)}")
    prose = {"Description": profile.description, "Other bonuses": profile.other_bonuses}
    parts += [f"[box={name}]{_safe(text)}[/box]" for name, text in prose.items() if text]
    for role, heading in _SECTIONS.items():
        boxes = [_box(box, box.entry in compendium and not role) for box in profile.boxes if box.role == role]
        if heading and boxes:
            parts.append(f"[b]{heading}[/b]")
        parts += boxes
    return "\n\n".join(parts) + "\n"
