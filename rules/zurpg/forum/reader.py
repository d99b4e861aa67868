"""Reads a whole profile. Its time grows in step with its length."""

import re
from dataclasses import dataclass, field

import msgspec

from rules.refusal import Refusal
from rules.words import label, listed
from rules.zurpg.forum import block, boxes, markup
from rules.zurpg.forum.box_lines import label_of
from rules.zurpg.forum.export import EXPORT_FORMAT, Export, has_null
from rules.zurpg.forum.labels import plain_case, recognised, split_label, stats_named, unbulleted
from rules.zurpg.forum.markup import BOX_CLOSES, BOX_OPENS, STATS_OPEN, unescaped
from rules.zurpg.forum.profile import LONGEST_DESCRIPTION, PastLine, Reading
from rules.zurpg.forum.rolls import read_aim, read_roll
from rules.zurpg.language.terms import AFFINITIES, BOUGHT, ROLLED

_SECTION_WORDS = (
    "inventory|equipment|gear|items?|weapons?|armou?rs?|tools?|consumables?|spells?|skills?|abilities|passives?"
)
_SECTION_KINDS = "active|passive|innate|basic|signature|personal|racial|spare|other|and|&"
_SECTION = re.compile(
    rf"(?:(?:{_SECTION_KINDS}) |(?:{_SECTION_WORDS}),? ){{0,3}}"
    rf"(?:{_SECTION_WORDS}|innates?):?"
)
_INITIATIVE = re.compile(
    r"rolls? (?:an? )?((?:\$init )?\$?[0-9]*d[0-9]+\S*) for (?:its |their |your )?initiative[.!]?", re.IGNORECASE
)
_JSON = re.compile(r'[\s\ufeff]*(?=\{\s*")')


@dataclass
class _Parts:
    values: dict[str, str] = field(default_factory=dict)
    boxes: list[tuple[str, list[str], str]] = field(default_factory=list)  # title, lines, section
    unplaced: list[str] = field(default_factory=list)
    has_tag: bool = False
    above: str = ""  # the last line before the stats, which in page text is the name


def _block_value(line: str) -> tuple[str, str] | None:
    if initiative := _INITIATIVE.fullmatch(unbulleted(line)[:100]):
        return "initiative", initiative[1]
    pair = split_label(unbulleted(line))
    name = pair and (block.SPELLINGS.get(pair[0]) or recognised(pair[0], block.LABELS))
    return (name, pair[1]) if pair and name else None


def _is_roll(line: str) -> bool:
    return line[:5].lower() == "roll "


def _belongs_in_a_box(line: str) -> bool:
    pair = split_label(line)
    labelled = pair and (not pair[1] or stats_named(pair[0]) or label_of(pair[0]))
    return bool(labelled or unbulleted(line) != line or _is_roll(line) or read_aim(line[:100]))


def _attack_named(line: str, following: str) -> tuple[str, list[str]] | None:
    """Returns the name and roll of an attack that has no box.

    Old posts give an attack no box: `Bite: Roll your…`, or `Bite:` and its roll below.
    """
    name, colon, rest = unbulleted(line).partition(":")
    if not colon or not 0 < len(name) <= 60 or not read_roll(rest.strip() or unbulleted(following)):
        return None
    return name.strip(), [rest.strip()]


def _is_title(line: str, following: str, after_gap: bool, gaps_count: bool) -> bool:
    """Says whether a line is a box's title. In page text only a title's place and shape tell it from prose."""
    if len(line) > 100 or _belongs_in_a_box(line):
        return False
    if boxes.is_marked(line):
        return True
    words, is_sentence = line.split(), line.endswith((".", "!", "?", ","))
    is_a_name = all(not word[0].islower() or len(word) <= 3 or word in ("from", "with") for word in words)
    is_a_name = is_a_name and not words[0][0].islower()
    if after_gap:
        if _belongs_in_a_box(following):
            return is_a_name or (len(words) <= 6 and not is_sentence)
        return not is_sentence and ": " not in line and (is_a_name or len(words) <= 3)
    # Just above a roll that has no bullet, it is the name of an attack.
    if is_sentence or ": " in line or not is_a_name or _is_roll(following):
        return False
    return _belongs_in_a_box(following) or not gaps_count or following.endswith(".")


def _is_section(line: str, following: str) -> bool:
    title = line.removeprefix(BOX_OPENS)
    if len(title) >= 60 or not _SECTION.fullmatch(plain_case(title)):
        return False
    if line.startswith(BOX_OPENS):  # else it is an item that happens to be called Tool
        return following.startswith(BOX_OPENS)
    return not _belongs_in_a_box(following) or plain_case(unbulleted(following)).rstrip(".") == "none"


def _is_never_a_boxes(label: str, line: str) -> bool:
    return label in ("race", "affinities", "drop", "rupees") or (label == "initiative" and _is_roll(line))


def _lists_affinities(line: str) -> bool:
    words = re.findall(r"\w+", plain_case(line[:200]))
    return bool(words) and all(word in (*AFFINITIES, "none", "and") for word in words)


def _split(lines: list[str]) -> _Parts:
    parts, section, last_label = _Parts(), "", ""
    body: list[str] | None = None
    is_loose = False  # the body is that of an attack with no box, and ends with the first line that is not its own
    is_bbcode = any(line.startswith(BOX_OPENS) for line in lines)
    filled = [(line, n == 0 or not lines[n - 1]) for n, line in enumerate(lines) if unbulleted(line)]
    # Blank lines say nothing where there are none, or where every line has one.
    gaps_count = len({after_gap for _, after_gap in filled[1:]}) == 2
    for place, (line, after_gap) in enumerate(filled):
        following = filled[place + 1][0] if place + 1 < len(filled) else ""
        value, has_begun = _block_value(line), any(stat in parts.values for stat in BOUGHT)
        attack = _attack_named(line, following) if has_begun and (body is None or is_loose) else None
        if is_loose and (attack or not _belongs_in_a_box(line) or (value and value[0] not in parts.values)):
            body, is_loose = None, False
        # Inside a box, `Armor: +3` is the box's own. Only what no box has can follow one in page text.
        is_ours = value and (body is None or (not is_bbcode and _is_never_a_boxes(value[0], unbulleted(line))))
        before, last_label = last_label, ""
        if line == BOX_CLOSES:
            body = None
        elif line == STATS_OPEN:
            if not parts.has_tag:  # the tag wins over whatever above it looked like a stat
                parts.values = {name: text for name, text in parts.values.items() if name in ("name", "race")}
                parts.above = parts.boxes.pop()[0] if body == [] else parts.above
                parts.has_tag, body = True, None
        elif value and is_ours and value[0] not in parts.values:
            last_label, parts.values[value[0]] = value
        elif before == "affinities" and _lists_affinities(line):
            last_label = before
            parts.values[before] = f"{parts.values[before][:200]} {line}"
        elif _is_section(line, following):
            section, body = plain_case(line.removeprefix(BOX_OPENS)), None
        elif attack and not line.startswith(BOX_OPENS):
            parts.boxes.append((attack[0], body := attack[1], section))
            is_loose = True
        elif line.startswith(BOX_OPENS) or (
            has_begun
            and not is_bbcode
            and _is_title(line, following, (after_gap and gaps_count) or body is None, gaps_count)
        ):
            parts.boxes.append((line.removeprefix(BOX_OPENS), body := [], section))
        elif body is not None:
            body.append(line)
        else:
            if not has_begun and not block.LEVEL.fullmatch(line):
                parts.above = line
            parts.unplaced.append(line)
    return parts


class _Envelope(msgspec.Struct):
    """Holds what can be read of an export whatever its format."""

    format: int = EXPORT_FORMAT


class _History(msgspec.Struct):
    ledger: list[PastLine] = []


def ledger_in(source: str) -> list[PastLine]:
    """Returns the ledger that came with a profile which has been read before."""
    try:
        return msgspec.json.decode(source, type=_History).ledger
    except msgspec.DecodeError:  # it was a forum post
        return []


def _read_export(text: str) -> Reading:
    try:
        if msgspec.json.decode(text, type=_Envelope).format > EXPORT_FORMAT:
            raise Refusal("This character was exported by a newer version of the site.")
        export = msgspec.json.decode(text, type=Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"This JSON is not a character exported from this site: {str(error)[:200]}.") from error
    profile = export.character
    if missing := [label(stat) for stat in BOUGHT if stat not in profile.stats]:
        raise Refusal(f"This export has no {listed(missing, 'or')}.")
    if has_null(text.encode()) or not all(box.entry.name.strip() for box in profile.boxes):
        raise Refusal("This export holds a null character, or an entry with a blank name.")
    # The portrait is not kept with the text, so that removing it from the sheet removes it from the site.
    source = str(msgspec.structs.replace(export, portrait=b"")) if export.portrait else text
    reading = Reading(
        profile,
        is_raceless=not profile.race,
        portrait=export.portrait,
        appearance=export.appearance,
        source=source,
    )
    if not profile.stats["hearts"]:
        profile.stats["hearts"] = 1
        reading.warnings.append("Hearts cannot be 0, so it is 1.")
    profile.affinities = list(dict.fromkeys(profile.affinities))
    for box in profile.boxes:
        box.exact = True
    return reading


def _take_name(parts: _Parts) -> None:
    """Reads the character's name from the tag, or else the line above the stats.

    A level beside it stays as text.
    """
    written = parts.values.get("name") or (unbulleted(parts.above) if len(parts.above) <= 80 else "")
    is_typed = "name" in parts.values  # then only a level in brackets is one
    levels = [level for level in block.LEVEL.findall(written[:200]) if level.startswith("(") or not is_typed]
    parts.unplaced = [line for line in parts.unplaced if written not in (line, unbulleted(line))]
    for level in levels:
        written = " ".join(written.replace(level, " ").split())
    parts.unplaced[:0] = [level.strip("()-–—, ") for level in levels]
    parts.values["name"] = written


def _read_text(source: str) -> Reading:
    text, prose = markup.take_prose(source)
    parts = _split(markup.lines_of(text))
    if len([stat for stat in BOUGHT if stat in parts.values]) < 3:
        if re.search(r'"game": ?"zurpg"', source):
            raise Refusal(
                "This JSON export has other text around it. Keep only what is from its first { to its last }."
            )
        missing = listed((label(stat) for stat in (*ROLLED, "hearts") if stat not in parts.values), "or")
        raise Refusal(f"This is not a profile: it has no [stats] tag, and no line for {missing or 'Magic'}.")
    _take_name(parts)
    read = [boxes.read_box(*each) for each in parts.boxes]
    values = {name: unescaped(value) for name, value in parts.values.items()}
    reading = block.read_block(values, sum(box.points for box, _ in read))
    profile, reading.source = reading.profile, source
    profile.boxes = [box for box, _ in read]
    profile.description, profile.other_bonuses = prose.get("description", ""), prose.get("other bonuses", "")
    reading.warnings += [warning for _, warnings in read for warning in warnings]
    reading.unplaced = [unescaped(line) for line in parts.unplaced]
    reading.warnings += [
        f"“{line[:80]}” belongs to no item or skill, and is kept in the description."
        for line in reading.unplaced
        if _is_roll(unbulleted(line)) or _block_value(line)
    ]
    if len(reading.description) > LONGEST_DESCRIPTION:
        reading.warnings.append(
            "There is more text than a description holds. All of it is in the imported profile."
        )
    return reading


def read_profile(text: str) -> Reading:
    start = _JSON.match(text)
    if len(text) > (markup.MAX_BYTES if start else markup.MAX_TEXT_BYTES):
        raise markup.too_long()
    # JSON says exactly what its strings hold, so nothing in it is cleaned.
    return _read_export(text[start.end() :]) if start else _read_text(markup.clean(text))
