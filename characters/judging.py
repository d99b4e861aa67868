"""What a DM decides about a character, and who may decide it (C11)."""

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.notices.sending import notify
from characters import ledger
from characters.locks import change
from characters.models import Character, Currency, ProposalKind
from characters.models.requests import OPEN
from rules.refusal import Refusal


def why_not_judge(dm: User, character: Character) -> str | None:
    """C11: nobody judges their own character, unless they are the only DM."""
    if character.owner_id == dm.pk and not dm.is_only_dm:
        return f"{character} is your own character, so another DM must approve, bless or reward them."
    return None


def marked(dm: User, character: Character, text: str) -> str:
    """For what a DM pays by the rules and not by their own judgement."""
    return f"{text} (the DM's own character)" if character.owner_id == dm.pk else text


def for_the_record(dm: User, character: Character, text: str) -> str:
    """Refuses a DM's judgement of their own character, or else says in the record that it was one."""
    if reason := why_not_judge(dm, character):
        raise Refusal(reason)
    return f"{text} (their own character, as the site's only DM)" if character.owner_id == dm.pk else text


def tell_owner(character: Character, text: str) -> str:
    notify([character.owner], text, character.get_absolute_url())
    return text


def signatures_in_use(character: Character) -> set[int]:
    """The numbers of its places whose Signature Skill is known, or waits for an answer."""
    in_use = Q(entry__in=character.possessions.values("entry")) | Q(versions__status__in=OPEN)
    return set(character.proposals.filter(in_use, kind=ProposalKind.SIGNATURE).values_list("slot", flat=True))


@transaction.atomic
def award(dm: User, character: Character, *, version: int, currency: Currency, amount: int, why: str) -> str:
    recorded = for_the_record(dm, character, why)
    character = change(character, version)
    ledger.record(character, currency, amount, by=dm, why=recorded)
    if amount < 0 and character.points_left < 0:
        raise Refusal(f"{character} has already spent those {currency.label}.")
    is_unearning = amount < 0 and currency == Currency.SIGNATURE_SKILLS
    if is_unearning and len(signatures_in_use(character)) > character.signature_skills + 1:
        raise Refusal(
            f"{character} has already learnt or asked for that Signature Skill. "
            "Take the skill back first, or answer the request."
        )
    return tell_owner(character, f"{dm} gave {character} {amount:+,} {currency.label}: {why}")


@transaction.atomic
def bless(dm: User, character: Character, *, version: int, spirit: str) -> str:
    character = change(character, version)
    character.blessing = for_the_record(dm, character, f"{spirit}, recorded by {dm}")
    character.save(update_fields=["blessing"])
    return tell_owner(character, f"{character} is blessed, and may take the Spirit affinity.")
