"""This module says which DM may judge a character, and carries out a DM's awards (C11)."""

from django.db import transaction

from accounts.models import User
from accounts.notices.sending import notify
from characters import ledger
from characters.locks import change
from characters.models import Character, Currency
from rules.refusal import Refusal, refuse_if


def why_not_judge(dm: User, character: Character) -> str | None:
    """Says why this DM may not judge the character: nobody judges their own, unless they are the only DM (C11)."""
    if character.owner_id == dm.pk and not dm.is_only_dm:
        return f"{character} is your own character, so another DM must approve, bless or reward them."
    return None


def marked(dm: User, character: Character, text: str) -> str:
    """Returns the text, with a note if the character is the DM's own.

    It is for what a DM pays by the rules and not by their own judgement.
    """
    return f"{text} (the DM's own character)" if character.owner_id == dm.pk else text


def for_the_record(dm: User, character: Character, text: str) -> str:
    """Refuses a DM's judgement of their own character, or else says in the record that it was one."""
    if reason := why_not_judge(dm, character):
        raise Refusal(reason)
    return f"{text} (their own character, as the site's only DM)" if character.owner_id == dm.pk else text


def tell_owner(character: Character, text: str) -> str:
    notify([character.owner], text, character.get_absolute_url())
    return text


@transaction.atomic
def award(dm: User, character: Character, *, version: int, currency: Currency, amount: int, why: str) -> str:
    recorded = for_the_record(dm, character, why)
    character = change(character, version)
    ledger.record(character, currency, amount, by=dm, why=recorded)
    if amount < 0:
        refuse_if(character.part.why_not_take_back(character, currency))
    return tell_owner(character, f"{dm} gave {character} {amount:+,} {currency.label}: {why}")
