"""Any game's content: how it is read from storage, and what its card says."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from rules.game import Json
from rules.games import SKIRMISH, ZURPG
from rules.skirmish.content import compendium as skirmish
from rules.skirmish.content import faults as skirmish_checks
from rules.skirmish.content.entries import Content as SkirmishContent
from rules.skirmish.text import describe as skirmish_words
from rules.zurpg.analysis import balance
from rules.zurpg.analysis import faults as zurpg_faults
from rules.zurpg.analysis.faults import Fault
from rules.zurpg.content import compendium as zurpg
from rules.zurpg.content.entries import Entry
from rules.zurpg.projection.dm_notes import for_players
from rules.zurpg.text import describe as zurpg_words

Content = zurpg.Content | SkirmishContent
Thing = Entry | SkirmishContent  # what one card shows


def built_in(game: str) -> Mapping[str, Content]:
    return skirmish.built_in() if game == SKIRMISH else zurpg.built_in()


def read(game: str, kind: str, data: Json) -> Content:
    return skirmish.read(kind, data) if game == SKIRMISH else zurpg.read(kind, data)


def game_of(content: Content) -> str:
    return SKIRMISH if isinstance(content, SkirmishContent) else ZURPG


def kind_of(content: Content) -> str:
    return content.kind if isinstance(content, SkirmishContent) else zurpg.kind_of(content)


def _lines(thing: Thing) -> list[str]:
    if isinstance(thing, Entry):
        return zurpg_words.lines_of(thing)
    rules = (f"{rule.title}: {rule.text}".removeprefix(": ") for rule in skirmish_words.describe(thing))
    return [thing.name, skirmish_words.describe_kind(thing), *rules, *filter(None, [getattr(thing, "text", "")])]


def searchable(content: Content) -> str:
    """All the words that anyone can read on its page."""
    if isinstance(content, SkirmishContent):
        return " ".join(_lines(content))
    return zurpg_words.searchable(for_players(content))


def faults_in(content: Content) -> list[Fault]:
    """The parts that would never play as its card says. Whatever is being written must have none."""
    if isinstance(content, SkirmishContent):
        return [Fault((), reason) for reason in skirmish_checks.faults(content)]
    return zurpg_faults.faults_in(content)


def changes_between(before: Thing, after: Thing) -> list[tuple[bool, str]]:
    """The lines of the card that differ, each with whether it is the new one."""
    old, new = _lines(before), _lines(after)
    return [
        (is_new, line)
        for what, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes()
        for is_new, lines in ((False, old[a:b]), (True, new[c:d]))
        for line in lines
        if what != "equal"
    ]


def warnings(thing: Thing) -> list[str]:
    """Where it is above the usual ceilings. A Trait's strength is set by its rank, so it has none."""
    return balance.warnings(thing) if isinstance(thing, Entry) else []
