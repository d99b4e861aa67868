"""Takes a personal item or a Signature Skill from the player's request to its place on the sheet (C11)."""

from django.db import transaction
from django.db.models import Q

from characters.approvals.proposals import add_version, tell_dms
from characters.locks import locked_one, pin_condition
from characters.models import Character, Possession, Proposal, ProposalKind, Status, Version
from characters.models.proposals import OPEN
from compendium.models import Entry
from games.zurpg.characters.gear import take_up, unequip_misfits
from rules.refusal import Refusal
from rules.zurpg.content import entries
from rules.zurpg.language import Abilities
from rules.zurpg.language.terms import ITEM_KINDS, KINDS

KINDS_OF = {ProposalKind.ITEM: ITEM_KINDS, ProposalKind.SIGNATURE: tuple(k for k in KINDS if k not in ITEM_KINDS)}


def signatures_in_use(character: Character) -> set[int]:
    """Returns the numbers of its places whose Signature Skill is known, or waits for an answer."""
    in_use = Q(entry__in=character.possessions.values("entry")) | Q(versions__status__in=OPEN)
    return set(character.proposals.filter(in_use, kind=ProposalKind.SIGNATURE).values_list("slot", flat=True))


def slots_of(character: Character) -> list[Proposal]:
    """Returns a proposal, saved or not, for each personal item and Signature Skill that the character may have."""
    saved = {(each.kind, each.slot): each for each in character.proposals.select_related("entry")}
    numbers = list(range(1, min(character.signature_skills, 50) + 2))
    if any(slot > len(numbers) for _, slot in saved):  # a DM has taken one back, and those in use stay
        in_use = signatures_in_use(character)
        free = [n for n in numbers if n not in in_use]
        numbers = sorted([*in_use, *free[: max(0, len(numbers) - len(in_use))]])
    places = [(ProposalKind.ITEM, 1), *((ProposalKind.SIGNATURE, n) for n in numbers)]
    return [saved.get((kind, n)) or Proposal(character=character, kind=kind, slot=n) for kind, n in places]


def refuse_if_it_does_nothing(thing: entries.Entry) -> None:
    abilities = (getattr(thing, part) for part in Abilities.__struct_fields__ if part != "bonuses")
    if not (any(thing.bonuses.values()) or any(abilities) or thing.note.strip() or thing.passes_as):
        raise Refusal("Give it an action, a bonus or a trigger, so that it does something.")


@transaction.atomic
def submit(slot: Proposal, thing: entries.Entry, message: str = "", wish: str = "") -> Version:
    character = locked_one(slot.character_id)
    if not wish:
        refuse_if_it_does_nothing(thing)
    proposal, _ = Proposal.objects.get_or_create(character=character, kind=slot.kind, slot=slot.slot)
    latest = proposal.versions.first()
    if latest and (latest.content, latest.wish) == (thing, wish):
        if latest.status == Status.APPROVED and character.possessions.filter(entry=proposal.entry).exists():
            raise Refusal(f"This is the same as version {latest.number}, which is already approved.")
        if latest.status == Status.WAITING and message in ("", latest.message):
            raise Refusal(f"This is the same as version {latest.number}, which already waits for a DM.")
    version = add_version(proposal, thing, author=character.owner, message=message, wish=wish)
    tell_dms(proposal, f"{character.owner} asks for {thing.name}, as {proposal}.", version)
    return version


def put_in_play(character: Character, version: Version, equip: bool = False) -> list[str]:
    pin_condition(character)
    proposal, columns = Proposal.objects.get(pk=version.proposal_id), Entry.columns_for(version.content)
    if proposal.entry_id:
        Entry.objects.filter(pk=proposal.entry_id).update(**columns)
    else:
        proposal.entry = Entry.objects.create(**columns)
        proposal.save(update_fields=["entry"])
    entry = Entry.objects.get(pk=proposal.entry_id or 0)
    if character.possessions.filter(entry=entry).exists():
        return unequip_misfits(character, last=entry)
    take_up(Possession(character=character, entry=entry, personal=True), equip=equip)
    return ["It is on the sheet."]
