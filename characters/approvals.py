"""A personal item, a Signature Skill, a Trait or a Weakness, from its request to its approval (C11, S4, S6)."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.notices.sending import notify
from characters.belongings import take_up, unequip_misfits
from characters.judging import signatures_in_use, why_not_judge
from characters.locks import locked_one, pin_condition
from characters.models import Character, Possession, Proposal, ProposalKind, Status, Version
from compendium.models import Entry
from games.skirmish.characters import approving
from games.skirmish.compendium.writing import amended
from rules.cards import Content
from rules.refusal import Refusal, refuse_if
from rules.skirmish.content.entries import Trait, Weakness
from rules.zurpg.content import entries
from rules.zurpg.language import Abilities
from rules.zurpg.language.terms import ITEM_KINDS, KINDS

_VERDICTS = {Status.APPROVED: "approved", Status.SENT_BACK: "asked for changes to", Status.DECLINED: "declined"}
KINDS_OF = {ProposalKind.ITEM: ITEM_KINDS, ProposalKind.SIGNATURE: tuple(k for k in KINDS if k not in ITEM_KINDS)}


def slots_of(character: Character) -> list[Proposal]:
    """Every one that it may have, saved or not."""
    saved = {(each.kind, each.slot): each for each in character.proposals.select_related("entry")}
    if character.is_skirmish:
        return list(saved.values())
    numbers = list(range(1, min(character.signature_skills, 50) + 2))
    if any(slot > len(numbers) for _, slot in saved):  # a DM has taken one back, and those in use stay
        in_use = signatures_in_use(character)
        free = [n for n in numbers if n not in in_use]
        numbers = sorted([*in_use, *free[: max(0, len(numbers) - len(in_use))]])
    places = [(ProposalKind.ITEM, 1), *((ProposalKind.SIGNATURE, n) for n in numbers)]
    return [saved.get((kind, n)) or Proposal(character=character, kind=kind, slot=n) for kind, n in places]


def _tell_dms(proposal: Proposal, text: str, version: Version) -> None:
    notify(User.objects.dms().exclude(pk=proposal.character.owner_id), text, version.get_absolute_url())


def _fits(proposal: Proposal, thing: Content) -> bool:
    if not isinstance(thing, entries.Entry):
        return bool(thing.kind == proposal.kind)
    return thing.kind in KINDS_OF.get(ProposalKind(proposal.kind), ()) and thing.price is None and not thing.points


def add_version(proposal: Proposal, thing: Content, **fields: object) -> Version:
    if not _fits(proposal, thing):
        raise Refusal(f"That is no {proposal.get_kind_display()}.")
    latest = proposal.versions.first()
    proposal.versions.open().update(status=Status.REPLACED)
    number = latest.number + 1 if latest else 1
    return proposal.versions.create(number=number, data=Entry.columns_for(thing)["data"], **fields)


def _refuse_if_it_does_nothing(thing: entries.Entry) -> None:
    abilities = (getattr(thing, part) for part in Abilities.__struct_fields__ if part != "bonuses")
    if not (any(thing.bonuses.values()) or any(abilities) or thing.note.strip() or thing.passes_as):
        raise Refusal("Give it an action, a bonus or a trigger, so that it does something.")


@transaction.atomic
def submit(slot: Proposal, thing: entries.Entry, message: str = "", wish: str = "") -> Version:
    character = locked_one(slot.character_id)
    if not wish:
        _refuse_if_it_does_nothing(thing)
    proposal, _ = Proposal.objects.get_or_create(character=character, kind=slot.kind, slot=slot.slot)
    latest = proposal.versions.first()
    if latest and (latest.content, latest.wish) == (thing, wish):
        if latest.status == Status.APPROVED and character.possessions.filter(entry=proposal.entry).exists():
            raise Refusal(f"This is the same as version {latest.number}, which is already approved.")
        if latest.status == Status.WAITING and message in ("", latest.message):
            raise Refusal(f"This is the same as version {latest.number}, which already waits for a DM.")
    version = add_version(proposal, thing, author=character.owner, message=message, wish=wish)
    _tell_dms(proposal, f"{character.owner} asks for {thing.name}, as {proposal}.", version)
    return version


def _move_on(version: Version, expected: Status, **changes: object) -> None:
    """Moves a version on from the state that the sender saw it in, or says who got there first."""
    if not Version.objects.filter(pk=version.pk, status=expected).update(**changes):
        version.refresh_from_db()
        if version.status == Status.REPLACED:
            raise Refusal("There is a newer version since you opened this one. Nothing was decided.")
        raise Refusal(f"This version has already been answered: {version.get_status_display().lower()}.")


def judged_by(dm: User, character: Character) -> dict[str, object]:
    refuse_if(why_not_judge(dm, character))
    return {"decided_by": dm, "decided_at": timezone.now(), "decided_own": character.owner_id == dm.pk}


@transaction.atomic
def decide(dm: User, version: Version, status: Status, reply: str) -> list[str]:
    """Returns what follows from it, in sentences."""
    character = locked_one(version.proposal.character_id)
    if version.wish and status == Status.APPROVED:
        raise Refusal("A wish has no rules to approve. Write it up first.")
    _move_on(version, Status.WAITING, status=status, reply=reply, **judged_by(dm, character))
    said = []
    if status == Status.APPROVED and version.proposal.is_skirmish:
        said = approving.grant(character, version)
    elif status == Status.APPROVED:
        said = put_in_play(character, version)
    elif status == Status.DECLINED and version.proposal.is_skirmish:
        said = approving.drop(character, version)
    text = " ".join([f"{dm} {_VERDICTS[status]} {version.content.name}.", *said])
    notify([character.owner], text, version.proposal.get_absolute_url())
    return said


@transaction.atomic
def offer(dm: User, answering: Version, thing: Content, message: str) -> Version:
    """The DM's write-up or amendment. It has their approval, and is in play once the player accepts it."""
    character = locked_one(answering.proposal.character_id)
    if answering.proposal.versions.first() != answering:
        raise Refusal("There is a newer version since you opened this one. Nothing was sent.")
    judged = judged_by(dm, character)
    if isinstance(thing, entries.Entry):
        _refuse_if_it_does_nothing(thing)
    elif isinstance(thing, Trait | Weakness):
        thing = amended(thing, dm, answering.content)
        approving.refuse_if_it_cannot_replace(character, answering.proposal, thing)
    version = add_version(answering.proposal, thing, author=dm, message=message, status=Status.OFFERED, **judged)
    notify(
        [character.owner],
        f"{dm} has written up {thing.name}, for you to accept.",
        answering.proposal.get_absolute_url(),
    )
    return version


def _ask_again(character: Character, proposal: Proposal) -> list[str]:
    """What the player chose is still on the sheet, and waits for a DM's yes or no."""
    waiting = approving.asked_by(character, proposal) if proposal.is_skirmish else None
    if not waiting or not waiting.pending:
        return []
    version = add_version(proposal, waiting.asked_for, author=character.owner)
    _tell_dms(proposal, f"{character.owner} asks again for {version.called}, for {character}.", version)
    return [f"Your own request for {waiting} is back with the DMs."]


@transaction.atomic
def answer_offer(version: Version, accepted: bool) -> list[str]:
    character = locked_one(version.proposal.character_id)
    _move_on(version, Status.OFFERED, status=Status.APPROVED if accepted else Status.TURNED_DOWN)
    text = f"{character.owner} {'accepted' if accepted else 'turned down'} your {version.content.name}."
    notify(filter(None, [version.author]), text, version.get_absolute_url())
    return put_in_play(character, version) if accepted else _ask_again(character, version.proposal)


@transaction.atomic
def comment(author: User, version: Version, text: str) -> None:
    proposal = version.proposal
    version.comments.create(author=author, text=text)
    said = f"{author} commented on {version.called}."
    if author == proposal.character.owner:
        _tell_dms(proposal, said, version)
    else:
        notify([proposal.character.owner], said, proposal.get_absolute_url())


def put_in_play(character: Character, version: Version, equip: bool = False) -> list[str]:
    if version.proposal.is_skirmish:
        return approving.install(character, version)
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
