"""This module deletes a character that has no part in anyone else's story."""

from contextlib import suppress

from django.db import transaction
from django.db.models import ProtectedError, Q

from accounts.models import Notice
from characters import portraits
from characters.locks import change
from characters.models import Character, Claim, Possession, Version
from compendium.models import Entry
from rules.refusal import Refusal


def _entries_of_its_own(character: Character) -> list[int]:
    """Returns the ids of the entries that belong to this sheet alone, which have neither key nor author."""
    used = (
        Q(pk__in=character.possessions.values("entry"))
        | Q(pk__in=character.own_passives.values("pk"))
        | Q(pk__in=character.proposals.values("entry"))
        | Q(pk=character.race_id or 0)
    )
    others = Possession.objects.exclude(character=character).values("entry")
    own = Entry.objects.filter(used, key="", author=None, published=False).exclude(pk__in=others)
    return list(own.values_list("pk", flat=True))


@transaction.atomic
def delete(character: Character, *, version: int) -> None:
    character = change(character, version)
    if character.has_quested:
        raise Refusal(f"{character} has been on a quest, and stays in its story. Retire them instead.")
    own = _entries_of_its_own(character)
    requests = [*Claim.objects.filter(character=character), *Version.objects.filter(proposal__character=character)]
    links = Q(link__in=[each.get_absolute_url() for each in requests])
    Notice.objects.filter(links | Q(link__startswith=character.get_absolute_url())).delete()
    portraits.set_portrait(character, None)
    try:
        character.delete()
    except ProtectedError as error:
        kinds = {each._meta.model_name for each in error.protected_objects}
        if "member" in kinds:
            raise Refusal(f"{character} is in the party of a quest. Leave it first.") from None
        if "hunt" in kinds:
            raise Refusal(
                f"{character} has claimed a price. Withdraw the claim, or if it is settled, retire them."
            ) from None
        raise Refusal(f"A wanted poster names {character}, who can therefore only retire.") from None
    for entry in Entry.objects.filter(pk__in=own):
        with suppress(ProtectedError):  # an adventure's own item, which the hero was given
            entry.delete()
