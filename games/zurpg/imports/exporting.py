"""Exports a character.

Any member may export any sheet. Only its player and the DMs get it `whole`: with its secret things, and with what
its own entries tell the DM.
"""

from typing import Any

from django.core.files.storage import default_storage
from django.db.models import prefetch_related_objects

from characters.models import Character, Currency, Possession
from compendium.models import Entry
from games.zurpg.characters.sheets import build_of, claimed_profile, rules_of, sheet_with
from rules.game import Json
from rules.zurpg.forum import export
from rules.zurpg.forum.profile import MOST_COPIES, Box, PastLine, Profile, Role
from rules.zurpg.forum.reader import ledger_in
from rules.zurpg.projection.dm_notes import for_players


def _is_everywhere(entry: Entry) -> bool:
    """Says whether the entry is built in and not retired, so that any site knows it by its name."""
    return bool(entry.key) and not entry.retired


def _owned(character: Character, whole: bool) -> list[Possession]:
    return [each for each in character.possessions.all() if not each.issued and (whole or not each.secret)]


def _readable(entry: Entry, whole: bool, for_dm: bool) -> Any:
    """Returns the entry's content, less any notes that this reader may not see.

    What a DM's entry tells the DM is a secret from its holder too.
    """
    may_read_notes = whole and (for_dm or not entry.author_id)
    return entry.content if may_read_notes else for_players(entry.content)


def _is_players_own(character: Character, entry: Entry) -> bool:
    """Says whether the entry was made in the character's workshop, or came with its import."""
    if any(proposal.entry_id == entry.pk for proposal in character.proposals.all()):
        return True
    claim = getattr(character, "claim", None)
    return claim is not None and any(box["entry"]["name"] == entry.name for box in claim.data.get("boxes", ()))


def _readable_held(character: Character, held: Possession, whole: bool, for_dm: bool) -> Any:
    """Returns a possession's content as this reader may see it.

    An item that was won from a foe has no author either, but its player never wrote it.
    """
    if not for_dm and not held.entry.key and not _is_players_own(character, held.entry):
        return for_players(held.entry.content)
    return _readable(held.entry, whole, for_dm)


def _boxes(character: Character, whole: bool, for_dm: bool) -> list[Box]:
    prefetch_related_objects([character], "proposals")
    roles: dict[int | None, Role] = {
        proposal.entry_id: "item" if proposal.kind == "item" else "signature"
        for proposal in character.proposals.all()
    }
    boxes: list[Box] = []
    stacks: dict[tuple[int, str], Box] = {}
    for each in _owned(character, whole):
        alike = (each.entry_id, each.stolen_by)
        if not each.equipped and (stack := stacks.get(alike)) and stack.amount < MOST_COPIES:
            stack.amount += 1
            continue
        rules, role = _readable_held(character, each, whole, for_dm), roles.get(each.entry_id, "")
        boxes.append(Box(rules, each.equipped, role=role, stolen_by=each.stolen_by))
        if not each.equipped:
            stacks[alike] = boxes[-1]
    held = {each.entry_id for each in character.possessions.all()}
    spare = [entry for entry in character.own_passives.all() if entry.pk not in held]
    return boxes + [Box(_readable(entry, whole, for_dm), role="spare") for entry in spare]


def profile_of(character: Character, *, whole: bool = True, for_dm: bool = False) -> Profile:
    race = character.race
    return Profile(
        name=character.name,
        stats=build_of(character).stats,
        race=race.name if race else "",
        affinities=list(build_of(character).affinities),
        heart_containers=character.heart_containers,
        rupees=character.rupees,
        reroll_points=character.reroll_points,
        signature_skills=character.signature_skills,
        awarded_points=character.stat_points,
        experience=character.experience,
        blessing=character.blessing,
        description=character.description,
        other_bonuses=character.other_bonuses,
        race_rules=_readable(race, whole, for_dm) if race and not _is_everywhere(race) else None,
        boxes=_boxes(character, whole, for_dm),
    )


def imported_ledger(character: Character) -> list[PastLine]:
    """Returns the ledger that came with the import.

    It stays in the imported profile, apart from the ledger whose lines add up to the balances.
    """
    return ledger_in(character.imported_from)


def _ledger(character: Character, whole: bool) -> list[PastLine]:
    names = dict(Currency.choices)
    lines = [line for line in character.ledger.all() if whole or line.amount or not line.secret]
    prefetch_related_objects(lines, "by")
    own = [
        PastLine(
            line.at.isoformat(),
            line.why if whole else line.public_why,
            line.amount,
            names[line.currency],
            str(line.by or ""),
        )
        for line in lines
    ]
    return own + imported_ledger(character)


def _portrait(character: Character) -> bytes:
    if not character.portrait or not default_storage.exists(character.portrait):
        return b""
    with default_storage.open(character.portrait) as file:
        return bytes(file.read())


def as_json(
    character: Character, *, whole: bool = True, for_dm: bool = False, portrait: bytes | None = None
) -> str:
    """Returns the character's export as JSON. `portrait` is for a caller who has read it already."""
    portrait = _portrait(character) if portrait is None else portrait
    profile = profile_of(character, whole=whole, for_dm=for_dm)
    return export.as_json(profile, _ledger(character, whole), portrait, character.appearance)


def as_bbcode(character: Character, *, whole: bool = True, for_dm: bool = False) -> str:
    owned = _owned(character, whole)
    known = [rules_of(each) for each in owned if _is_everywhere(each.entry)]
    return export.as_bbcode(profile_of(character, whole=whole, for_dm=for_dm), sheet_with(character, owned), known)


def account_row(character: Character, row: Json) -> Json:
    """Removes whatever only a DM may read from the character's row in an account's zip."""
    row["sheet"] = for_players(row["sheet"])
    # The entries behind its lingering effects may be a DM's or another player's secret.
    if pieces := character.condition.get("lingering"):
        row["condition"] = {**character.condition, "lingering": [{**piece, "entry": None} for piece in pieces]}
    for held, written in zip(character.possessions.all(), row["possessions"], strict=True):
        written["data"] = _readable_held(character, held, whole=True, for_dm=False)
    if row["import"]:
        row["import"]["data"] = for_players(claimed_profile(character.claim))
    return row
