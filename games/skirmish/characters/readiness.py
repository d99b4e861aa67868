"""Says whether a Skirmish character is fit to set out. Each answer is a sentence, or None when all is well."""

from characters.models import Character, ProposalKind, Status
from rules.words import listed


def why_too_few_weaknesses(character: Character, least: int) -> str | None:
    """Returns a reason if the character has fewer Weaknesses than the quest asks for.

    Ask again when it sets out: until then it can be rebuilt, and a DM can decline one (S6).
    """
    if (has := len(character.held("weakness"))) >= least:
        return None
    return f"This quest takes only characters with {least} or more Weaknesses, and {character} has {has}."


def unarmed(character: Character) -> str | None:
    """Says so if the character has no approved Trait to attack with.

    This is a warning, and no reason to refuse.
    """
    traits = character.held("trait")
    if any(not each.pending for each in traits):
        return None
    if not traits:
        return f"{character} has no Trait, and so cannot attack."
    return f"{character} cannot attack until a DM approves {listed(map(str, traits), 'or')} at the approval desk."


def overspent(character: Character) -> str | None:
    """Says so if the character has spent more AP than it has.

    Only a declined Weakness takes AP from a build that was within its means.
    """
    if (over := -character.points_left) <= 0:
        return None
    said = f"{character} has spent more AP than they have ({over} too many)"
    declined = character.proposals.filter(kind=ProposalKind.WEAKNESS, versions__status=Status.DECLINED)
    if declined.exclude(slot__in=[each.pk for each in character.held("weakness")]).exists():
        said += ", because a declined Weakness gives no AP"
    return f"{said}. They must be rebuilt, with a lower rank or another Weakness, before they set out."
