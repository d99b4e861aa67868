"""Reads a whole profile. Its time grows in step with its length."""

import re
from dataclasses import dataclass, field

import msgspec

from rules.refusal import Refusal
from rules.words import listed
from rules.zurpg.forum import block, boxes, markup
from rules.zurpg.forum.export import EXPORT_FORMAT, Export
from rules.zurpg.forum.labels import folded, recognised, split_label, stats_named, unbulleted
from rules.zurpg.forum.markup import BOX_CLOSES, BOX_OPENS, STATS_OPEN, plain
from rules.zurpg.forum.profile import Reading
from rules.zurpg.terms import AFFINITIES, BOUGHT, ROLLED, label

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
    has_tag: bool = False
    above: str = ""  # the last line before the stats, which in page text is the name


def _block_value(line: str) -> tuple[str, str] | None:
    pair = split_label(unbulleted(line))
    name = pair and (block.SPELLINGS.get(pair[0]) or recognised(pair[0], block.LABELS))
    return (name, plain(pair[1])) if pair and name else None


def _is_roll(line: str) -> bool:
    return line[:5].lower() == "roll "


def _belongs_in_a_box(line: str) -> bool:
    pair = split_label(line)
    labelled = pair and (
        not pair[1] or stats_named(pair[0]) or recognised(re.sub(r" \w$", "", pair[0]), boxes.LABELS)
    )
    return bool(labelled or unbulleted(line) != line or _is_roll(line))


def _is_title(line: str, following: str, after_gap: bool, gaps_count: bool) -> bool:
    """In page text only a title's place and shape tell it from prose."""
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
    if len(title) >= 60 or not _SECTION.fullmatch(folded(title)):
        return False
    if line.startswith(BOX_OPENS):  # else it is an item that happens to be called Tool
        return following.startswith(BOX_OPENS)
    return not _belongs_in_a_box(following) or folded(unbulleted(following)).rstrip(".") == "none"


def _lists_affinities(line: str) -> bool:
    words = re.findall(r"\w+", folded(line[:200]))
    return bool(words) and all(word in (*AFFINITIES, "none", "and") for word in words)


def _split(lines: list[str]) -> _Parts:
    parts, section, last_label = _Parts(), "", ""
    body: list[str] | None = None
    is_bbcode = any(line.startswith(BOX_OPENS) for line in lines)
    filled = [(line, n == 0 or not lines[n - 1]) for n, line in enumerate(lines) if unbulleted(line)]
    # Blank lines say nothing where there are none, or where every line has one.
    gaps_count = len({after_gap for _, after_gap in filled[1:]}) == 2
    for place, (line, after_gap) in enumerate(filled):
        following = filled[place + 1][0] if place + 1 < len(filled) else ""
        value, has_begun = _block_value(line), any(stat in parts.values for stat in BOUGHT)
        # Inside a box, `Armor: +3` is the box's own. Only what no box has can follow one in page text.
        is_ours = value and (
            body is None or (not is_bbcode and value[0] in ("race", "affinities", "drop", "rupees"))
        )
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
            section, body = folded(line.removeprefix(BOX_OPENS)), None
        elif line.startswith(BOX_OPENS) or (
            has_begun
            and not is_bbcode
            and _is_title(line, following, (after_gap and gaps_count) or body is None, gaps_count)
        ):
            parts.boxes.append((line.removeprefix(BOX_OPENS), body := [], section))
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
    if b"\\u0000" in msgspec.json.encode(profile).replace(b"\\\\", b"") or not all(
        b.entry.name.strip() for b in profile.boxes
    ):
        raise Refusal("This export holds a null character, or an entry with a blank name.")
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
        parts.values["name"] = plain(re.sub(r"^[-•] ", "", parts.above)) if len(parts.above) <= 80 else ""
    read = [boxes.read_box(*each) for each in parts.boxes]
    reading = block.read_block(parts.values, sum(box.entry.points for box, _ in read))
    profile = reading.profile
    profile.boxes = [box for box, _ in read]
    profile.description, profile.other_bonuses = prose.get("description", ""), prose.get("other bonuses", "")
    reading.warnings += [warning for _, warnings in read for warning in warnings]
    reading.unplaced = [line for line in parts.unplaced if line != profile.name]
    return reading
