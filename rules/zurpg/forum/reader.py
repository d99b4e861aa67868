"""Reads a whole profile. Its time grows in step with its length."""

import re
from dataclasses import dataclass, field

import msgspec

from rules.refusal import Refusal
from rules.words import listed
from rules.zurpg.forum import block, boxes, markup
from rules.zurpg.forum.export import EXPORT_FORMAT, Export
from rules.zurpg.forum.labels import folded, recognised, split_label, stats_named, unbulleted
from rules.zurpg.forum.markup import BOX_CLOSES, BOX_OPENS, plain
from rules.zurpg.forum.profile import Reading
from rules.zurpg.terms import BOUGHT, ROLLED, label

_SECTION_WORDS = (
    "inventory|equipment|gear|items?|weapons?|armou?rs?|tools?|consumables?|spells?|skills?|abilities|passives?"
)
_SECTION = re.compile(
    rf"(?:(?:active|passive|innate|basic|signature|personal|racial|other|and|&) |(?:{_SECTION_WORDS}),? ){{0,3}}"
    rf"(?:{_SECTION_WORDS}|innates?):?"
)


@dataclass
class _Parts:
    values: dict[str, str] = field(default_factory=dict)
    boxes: list[tuple[str, list[str], str]] = field(default_factory=list)  # title, lines, section
    unplaced: list[str] = field(default_factory=list)
    above: str = ""  # the last line before the stats, which in page text is the name


def _block_value(line: str) -> tuple[str, str] | None:
    pair = split_label(unbulleted(line))
    name = pair and (block.SPELLINGS.get(pair[0]) or recognised(pair[0], block.LABELS))
    return (name, plain(pair[1])) if pair and name else None


def _belongs_in_a_box(line: str) -> bool:
    pair = split_label(line)
    labelled = pair and (
        not pair[1] or stats_named(pair[0]) or recognised(re.sub(r" \w$", "", pair[0]), boxes.LABELS)
    )
    return bool(labelled or unbulleted(line) != line or line[:5].lower() == "roll ")


def _is_title(line: str, after_gap: bool, following: str) -> bool:
    """In page text only a title's place and shape tell it from prose."""
    if len(line) > 100 or _belongs_in_a_box(line):
        return False
    if boxes.is_marked(line):
        return True
    is_prose = line.endswith(".") or ": " in line
    return not is_prose and (
        _belongs_in_a_box(following) if not after_gap else len(line.split()) <= 6 or _belongs_in_a_box(following)
    )


def _split(lines: list[str]) -> _Parts:
    parts, section = _Parts(), ""
    body: list[str] | None = None
    is_bbcode = any(line.startswith(BOX_OPENS) for line in lines)
    filled = [(line, n == 0 or not lines[n - 1]) for n, line in enumerate(lines) if line]
    for place, (line, after_gap) in enumerate(filled):
        following = filled[place + 1][0] if place + 1 < len(filled) else ""
        value, has_begun = _block_value(line), any(stat in parts.values for stat in BOUGHT)
        # Inside a box, `Armor: +3` is the box's own. Only what no box has can follow one in page text.
        is_ours = value and (
            body is None or (not is_bbcode and value[0] in ("race", "affinities", "drop", "rupees"))
        )
        title = line.removeprefix(BOX_OPENS)
        if line == BOX_CLOSES:
            body = None
        elif value and is_ours and value[0] not in parts.values:
            parts.values[value[0]] = value[1]
        elif len(title) < 60 and _SECTION.fullmatch(folded(title)) and not _belongs_in_a_box(following):
            section, body = folded(title), None
        elif line.startswith(BOX_OPENS) or (
            has_begun and not is_bbcode and _is_title(line, after_gap or body is None, following)
        ):
            parts.boxes.append((title, body := [], section))
        elif body is not None:
            body.append(line)
        else:
            parts.above = line if not has_begun else parts.above
            parts.unplaced.append(plain(line))
    return parts


def _read_export(text: str) -> Reading:
    try:
        export = msgspec.json.decode(text, type=Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"This JSON is not a character exported from this site: {str(error)[:200]}.") from error
    if export.format > EXPORT_FORMAT:
        raise Refusal("This character was exported by a newer version of the site.")
    profile = export.character
    if missing := [label(stat) for stat in BOUGHT if stat not in profile.stats]:
        raise Refusal(f"This export has no {listed(missing, 'or')}.")
    profile.stats["hearts"], profile.affinities = (
        max(1, profile.stats["hearts"]),
        list(dict.fromkeys(profile.affinities)),
    )
    for box in profile.boxes:
        box.exact = True
    return Reading(profile)


def read_profile(text: str) -> Reading:
    text = markup.clean(text)
    if re.match(r'\s*\{\s*"', text):
        return _read_export(text)
    text, prose = markup.take_prose(text)
    parts = _split(markup.lines_of(text))
    if sum(stat in parts.values for stat in BOUGHT) < 3:
        missing = listed((label(stat) for stat in (*ROLLED, "hearts") if stat not in parts.values), "or")
        raise Refusal(f"This is not a profile: it has no [stats] tag, and no line for {missing or 'Magic'}.")
    if not parts.values.get("name"):
        parts.values["name"] = plain(unbulleted(parts.above)) if len(parts.above) <= 80 else ""
    read = [boxes.read_box(*each) for each in parts.boxes]
    reading = block.read_block(parts.values, sum(box.entry.points for box, _ in read))
    profile = reading.profile
    profile.boxes = [box for box, _ in read]
    profile.description, profile.other_bonuses = prose.get("description", ""), prose.get("other bonuses", "")
    reading.warnings += [warning for _, warnings in read for warning in warnings]
    reading.unplaced = [line for line in parts.unplaced if line != profile.name]
    return reading
