"""This module posts wanted posters, takes claims to their prices, and pays them (Q7)."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.notices.sending import notify
from characters import judging, ledger, locks
from characters.models import Character, Currency
from quests.models import Poster
from rules.refusal import Refusal
from rules.rewards import shares
from rules.words import counted, listed
from ui.look_form import Pick, stored
from ui.versions import refuse_if_stale, version_of


def _mark_sheet(poster: Poster, news: str) -> None:
    for character in locks.locked([poster.character_id] if poster.character_id else []):
        prices = Poster.objects.pinned().filter(character=character)
        character.wanted = [{"rupees": each.rupees, "link": each.get_absolute_url()} for each in prices]
        character.save(update_fields=["wanted"])
        notify([character.owner], news, poster.get_absolute_url())


def locked(poster: Poster) -> Poster:
    poster = Poster.objects.select_for_update().get(pk=poster.pk)
    if poster.ended:
        raise Refusal(f"This price has already been {poster.get_ended_display().lower()}.")
    return poster


def _refuse_if_quarry(poster: Poster, dm: User) -> None:
    if poster.character and judging.why_not_judge(dm, poster.character):
        raise Refusal("The price is on your own character, so another DM must decide.")


def _end(poster: Poster, how: str, news: str) -> None:
    Poster.objects.filter(pk=poster.pk).update(ended=how)
    _mark_sheet(poster, news)
    unpaid = poster.hunts.waiting().select_related("hunter__owner")
    notify({hunt.hunter.owner for hunt in unpaid}, news, poster.get_absolute_url())


@transaction.atomic
def post(dm: User | None, pick: Pick | None = None, **fields: Any) -> Poster:
    if pick and any(pick):
        if fields.get("character"):
            raise Refusal("A character's poster shows the character. Pick no picture, or name an NPC instead.")
        fields |= stored(pick)
    poster = Poster.objects.create(dm=dm, **fields)
    _mark_sheet(poster, f"There is a price of {counted(poster.rupees, 'Rupee')} on {poster}'s head.")
    return poster


def look_version(poster: Poster) -> int:
    return version_of(poster.figure, poster.picture)


@transaction.atomic
def change_look(poster: Poster, version: int, pick: Pick) -> None:
    poster = locked(poster)
    refuse_if_stale("The poster's picture", seen=version, now=look_version(poster))
    Poster.objects.filter(pk=poster.pk).update(**stored(pick, replacing=poster.picture))


@transaction.atomic
def take_down(poster: Poster, dm: User) -> None:
    poster = locked(poster)
    if poster.dm != dm:
        _refuse_if_quarry(poster, dm)
    _end(poster, "withdrawn", f"The price on {poster} is lifted.")


@transaction.atomic
def claim(poster: Poster, hunter: Character, account: str) -> None:
    poster = locked(poster)
    if poster.character and poster.character.owner_id == hunter.owner_id:
        raise Refusal("Nobody claims the price on their own character.")
    if poster.hunts.paid().filter(hunter=hunter).exists():
        raise Refusal(f"{hunter} has already had this price, for clearing the lair.")
    if poster.hunts.filter(hunter=hunter).exists():
        raise Refusal(f"{hunter} has already claimed this price. To send this instead, withdraw that claim first.")
    poster.hunts.create(hunter=hunter, account=account)
    involved = [hunter.owner_id, poster.character.owner_id if poster.character else 0]
    may_judge = User.objects.dms().exclude(pk__in=involved)
    dms = may_judge.filter(pk=poster.dm_id or 0) or may_judge
    notify(dms, f"{hunter} claims the price on {poster}.", poster.get_absolute_url())


@transaction.atomic
def dismiss(poster: Poster, hunt_id: int, by: User) -> None:
    """Removes a claim, which a DM turns down or its hunter takes back."""
    poster = locked(poster)
    hunts = poster.hunts.waiting().filter(pk=hunt_id).select_related("hunter__owner")
    _refuse_if_quarry(poster, by)
    for hunt in hunts if by.is_dm else hunts.filter(hunter__owner=by):
        hunt.delete()
        text = f"{by} turned down {hunt.hunter}'s claim to the price on {poster}."
        notify({hunt.hunter.owner} - {by}, text, poster.get_absolute_url())


@transaction.atomic
def confirm(poster: Poster, dm: User, hunt_ids: Collection[int]) -> None:
    """Pays the price to the hunters whose claims the DM confirms.

    Ruling: hunters who bring someone in together split the price.
    """
    poster = locked(poster)
    _refuse_if_quarry(poster, dm)
    hunts = list(poster.hunts.waiting().filter(pk__in=hunt_ids).select_related("hunter__owner"))
    if not hunts:
        raise Refusal("Tick the claims that you confirm.")
    locks.hold([*(hunt.hunter_id for hunt in hunts), poster.character_id or 0])
    for hunt, rupees in zip(hunts, shares(poster.rupees, len(hunts)), strict=True):
        why = judging.for_the_record(dm, hunt.hunter, f"The price on {poster}")
        ledger.record(hunt.hunter, Currency.RUPEES, rupees, by=dm, why=why)
        poster.hunts.filter(pk=hunt.pk).update(paid=rupees)
        judging.tell_owner(hunt.hunter, f"{hunt.hunter} is paid {counted(rupees, 'Rupee')} for {poster}.")
    _end(poster, "paid", f"The price on {poster} has been paid to {listed(str(hunt.hunter) for hunt in hunts)}.")
