"""A personal item, from submission to approval (C11)."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User, notify
from characters.belongings import unequip_misfits
from characters.ledger import why_not_judge
from characters.locks import hold_condition, locked
from characters.models import Character, Entry, Proposal, Status, Version
from rules.refusal import Refusal, refuse_if
from rules.zurpg import entries

_VERDICTS = {
    Status.APPROVED: "approved",
    Status.SENT_BACK: "asked for changes to",
    Status.DECLINED: "declined",
}


@transaction.atomic
def submit(character: Character, item: entries.Entry, message: str) -> Version:
    (character,) = locked([character.pk])
    proposal, _ = Proposal.objects.get_or_create(character=character, kind="item")
    latest = proposal.versions.first()
    if latest and latest.rules == item:
        if latest.status == Status.APPROVED:
            raise Refusal(f"This is the same as version {latest.number}, which is already approved.")
        if latest.status == Status.WAITING and message in ("", latest.message):
            return latest  # the same form, sent twice
    proposal.versions.waiting().update(status=Status.REPLACED)
    version = proposal.versions.create(
        number=latest.number + 1 if latest else 1, data=Entry.columns_for(item)["data"], message=message
    )
    dms = User.objects.dms().exclude(pk=character.owner_id)
    notify(
        dms,
        f"{character.owner} asks for approval of {item.name}, for {character}.",
        version.get_absolute_url(),
    )
    return version


@transaction.atomic
def decide(dm: User, version: Version, status: Status, reply: str) -> None:
    (character,) = locked([version.proposal.character_id])
    refuse_if(why_not_judge(dm, character))
    decided = Version.objects.filter(pk=version.pk, status=Status.WAITING).update(
        status=status,
        reply=reply,
        decided_by=dm,
        decided_at=timezone.now(),
        decided_own=character.owner_id == dm.pk,
    )
    if not decided:
        version.refresh_from_db()
        if version.status == Status.REPLACED:
            raise Refusal("The player has sent a newer version since you opened this one. Nothing was decided.")
        raise Refusal(f"{version.decided_by} has already answered this version.")
    said = _put_in_play(character, version) if status == Status.APPROVED else []
    text = " ".join([f"{dm} {_VERDICTS[status]} {version.rules.name}.", *said])
    notify([character.owner], text, reverse("workshop", args=[character.pk]))


def _put_in_play(character: Character, version: Version) -> list[str]:
    hold_condition(character)
    proposal = Proposal.objects.get(pk=version.proposal_id)
    columns = Entry.columns_for(version.rules)
    if proposal.entry_id:
        Entry.objects.filter(pk=proposal.entry_id).update(**columns)
        return unequip_misfits(character, last=proposal.entry)
    proposal.entry = Entry.objects.create(game=character.game, **columns)
    proposal.save(update_fields=["entry"])
    character.possessions.create(entry=proposal.entry)
    return ["It is in the bag, ready to equip."]
