"""This module takes a proposal from version to version, until it is approved or declined (C11, S4, S6)."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.notices.sending import notify
from characters.judging import why_not_judge
from characters.locks import locked_one
from characters.models import Character, Proposal, Status, Version
from compendium.models import Entry
from rules.cards import Content
from rules.refusal import Refusal, refuse_if

_VERDICTS = {Status.APPROVED: "approved", Status.SENT_BACK: "asked for changes to", Status.DECLINED: "declined"}


def tell_dms(proposal: Proposal, text: str, version: Version) -> None:
    notify(User.objects.dms().exclude(pk=proposal.character.owner_id), text, version.get_absolute_url())


def add_version(proposal: Proposal, thing: Content, **fields: object) -> Version:
    if not proposal.part.fits(proposal, thing):
        raise Refusal(f"That is no {proposal.get_kind_display()}.")
    latest = proposal.versions.first()
    proposal.versions.open().update(status=Status.REPLACED)
    number = latest.number + 1 if latest else 1
    return proposal.versions.create(number=number, data=Entry.columns_for(thing)["data"], **fields)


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
    """Records a DM's verdict on a version, tells the player, and returns what follows from it, in sentences."""
    character = locked_one(version.proposal.character_id)
    if version.wish and status == Status.APPROVED:
        raise Refusal("A wish has no rules to approve. Write it up first.")
    _move_on(version, Status.WAITING, status=status, reply=reply, **judged_by(dm, character))
    said = []
    if status == Status.APPROVED:
        said = character.part.approvals.approve(character, version)
    elif status == Status.DECLINED:
        said = character.part.approvals.decline(character, version)
    text = " ".join([f"{dm} {_VERDICTS[status]} {version.content.name}.", *said])
    notify([character.owner], text, version.proposal.get_absolute_url())
    return said


@transaction.atomic
def offer(dm: User, answering: Version, thing: Content, message: str) -> Version:
    """Sends the DM's own wording. It has their approval, and is in play once the player accepts it."""
    character = locked_one(answering.proposal.character_id)
    if answering.proposal.versions.first() != answering:
        raise Refusal("There is a newer version since you opened this one. Nothing was sent.")
    judged = judged_by(dm, character)
    thing = character.part.approvals.checked_offer(dm, character, answering, thing)
    version = add_version(answering.proposal, thing, author=dm, message=message, status=Status.OFFERED, **judged)
    notify(
        [character.owner],
        f"{dm} has written up {thing.name}, for you to accept.",
        answering.proposal.get_absolute_url(),
    )
    return version


@transaction.atomic
def answer_offer(version: Version, accepted: bool) -> list[str]:
    character = locked_one(version.proposal.character_id)
    _move_on(version, Status.OFFERED, status=Status.APPROVED if accepted else Status.TURNED_DOWN)
    text = f"{character.owner} {'accepted' if accepted else 'turned down'} your {version.content.name}."
    notify(filter(None, [version.author]), text, version.get_absolute_url())
    if accepted:
        return character.part.approvals.accept_offer(character, version)
    return character.part.approvals.turn_down_offer(character, version)


@transaction.atomic
def comment(author: User, version: Version, text: str) -> None:
    proposal = version.proposal
    version.comments.create(author=author, text=text)
    said = f"{author} commented on {version.called}."
    if author == proposal.character.owner:
        tell_dms(proposal, said, version)
    else:
        notify([proposal.character.owner], said, proposal.get_absolute_url())
