"""Says whether a box is something that the site already has."""

from rules.words import folded
from rules.zurpg import language
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.content.entries import Entry, Race
from rules.zurpg.forum.box_lines import MOST_ACTIONS
from rules.zurpg.forum.profile import Box
from rules.zurpg.projection.dm_notes import for_players


def attacks_of(entry: Entry) -> list[tuple[language.Action, language.Attack]]:
    return [(action, attack) for action in entry.actions for attack in (action.attack, *action.then) if attack]


def same_numbers(one: Entry, other: Entry) -> bool:
    """Compares numbers as far as the forum's lines can say them."""

    def numbers(entry: Entry) -> object:
        rolls = [
            (a.roll, a.against, a.dice if isinstance(a.dice, int) else 0, a.defence_dice, a.damage)
            for _, a in attacks_of(entry)
        ]
        return rolls[:MOST_ACTIONS], {stat: amount for stat, amount in entry.bonuses.items() if amount}

    return numbers(one) == numbers(other)


def _terms(entry: Entry) -> set[tuple[str, object]]:
    """Returns what a profile often leaves out, and so counts only where it is stated."""
    found: set[tuple[str, object]] = {*entry.requires.items()}
    if entry.hands == 2:
        found.add(("hands", 2))
    for action in entry.actions:
        found |= {("magic", action.magic), ("charge", action.charge)}
    for action, attack in attacks_of(entry):
        found |= {("reach", attack.reach), ("hits", attack.hits), (action.targets, action.count)}
    return found - {("magic", 0), ("charge", 0), ("reach", "melee"), ("hits", 1), ("one", 2)}


def is_our_wording(box: Box) -> bool:
    """Says whether the box's note is all RULES lines, which is how our own export words an entry's rules."""
    return bool(box.entry.note) and all(line.startswith("RULES:") for line in box.entry.note.splitlines())


def agrees(box: Box, ours: Entry) -> bool:
    """Tells whether the box says nothing that our entry of the same name does not."""
    theirs = box.entry
    if box.role in ("item", "signature"):
        return False
    if box.exact:
        return theirs in (ours, for_players(ours))
    if theirs.triggers not in ((), ours.triggers) or (theirs.note and not is_our_wording(box)):
        return False
    effects = [action.effects for action in ours.actions]
    if any(action.effects and action.effects not in effects for action in theirs.actions):
        return False
    if theirs.points not in (0, ours.points) or not _terms(theirs) <= _terms(ours):
        return False
    return not (attacks_of(theirs) or theirs.bonuses) or same_numbers(ours, theirs)


def is_on_every_sheet(box: Box, race: Race | None) -> Entry | None:
    """Returns the Basic Skill or racial entry that the box lists, if any: every sheet here has those already."""
    if box.exact or box.role or is_our_wording(box):
        return None
    free = (*(race.innate if race else ()), *BASIC_SKILLS.values())
    named = next((entry for entry in free if folded(entry.name) == folded(box.entry.name)), None)
    is_namesake = named and not named.is_item and box.equipped and box.entry.hands
    return None if is_namesake else named
