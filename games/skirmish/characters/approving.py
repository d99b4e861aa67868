"""Applies an answer from the approval desk to a Skirmish sheet (S4, S6)."""

from django.db.models import F

from characters.approvals import proposals
from characters.locks import announce, locked_one
from characters.models import Character, Possession, Proposal, Version
from compendium.models import Entry
from games.skirmish.characters.readiness import overspent, unarmed
from games.skirmish.characters.sheets import asked_for
from games.skirmish.compendium.writing import amended
from rules.refusal import Refusal
from rules.skirmish.content.entries import Trait, Weakness


def asked_by(character: Character, proposal: Proposal) -> Possession | None:
    """Returns the possession that the request is for, or None once it was declined or dropped in the builder."""
    return next((each for each in character.held(proposal.kind) if each.pk == proposal.slot), None)


def _still_held(character: Character, proposal: Proposal) -> Possession:
    if held := asked_by(character, proposal):
        return held
    raise Refusal(f"{character} no longer asks for this. Its player can choose it again in the builder.")


def _is_same(one: Trait | Weakness, other: Trait | Weakness) -> bool:
    if isinstance(one, Weakness) and isinstance(other, Weakness):
        return one.identity == other.identity
    return isinstance(one, Trait) and isinstance(other, Trait) and (one.key or one) == (other.key or other)


def refuse_if_it_cannot_replace(character: Character, proposal: Proposal, thing: Trait | Weakness) -> None:
    held = _still_held(character, proposal)
    if any(_is_same(asked_for(each), thing) for each in character.held(proposal.kind) if each != held):
        raise Refusal(f"{character} already has that {proposal.get_kind_display()}.")


def _outdate_builder(character: Character) -> None:
    """Makes any open builder stale: it still shows the request, and saving it would undo the answer unseen."""
    Character.objects.filter(pk=character.pk).update(version=F("version") + 1)


def grant(character: Character, version: Version) -> list[str]:
    """Approves the player's own choice. It stays the compendium's, and goes on following its edits."""
    Possession.objects.filter(pk=_still_held(character, version.proposal).pk).update(pending=False)
    announce([character])
    return ["It is on the sheet."]


def install(character: Character, version: Version) -> list[str]:
    """Puts in play a DM's amendment, which is this character's alone."""
    held = _still_held(character, version.proposal)
    thing = amended(version.content, version.author, version.content)  # a Trait that it names may have changed
    refuse_if_it_cannot_replace(character, version.proposal, thing)
    if thing != asked_for(held):
        held.entry = Entry.holding(thing)
    held.revealed = held.revealed and not isinstance(thing, Weakness)
    held.with_drawback = held.with_drawback and isinstance(thing, Trait) and bool(thing.drawback)
    held.pending = False
    held.save()
    _outdate_builder(character)
    announce([character])
    return ["It is on the sheet."]


def drop(character: Character, version: Version) -> list[str]:
    Possession.objects.filter(character=character, pk=version.proposal.slot, pending=True).delete()
    _outdate_builder(character)
    now = locked_one(character.pk)
    if isinstance(version.content, Weakness):
        return [overspent(now) or "The AP that it would have given is gone too."]
    return ["Its AP are free to spend again.", *filter(None, [unarmed(now)])]


def ask_again(character: Character, proposal: Proposal) -> list[str]:
    """Sends the player's own choice back to the DMs, if it is still on the sheet and waits for a yes or no."""
    waiting = asked_by(character, proposal)
    if not waiting or not waiting.pending:
        return []
    version = proposals.add_version(proposal, asked_for(waiting), author=character.owner)
    proposals.tell_dms(proposal, f"{character.owner} asks again for {version.called}, for {character}.", version)
    return [f"Your own request for {waiting} is back with the DMs."]
