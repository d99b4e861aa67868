"""This module says who leads a party that has no DM (V18). Each of its writes needs the quest's lock."""

from quests.models import Admission, Member, Quest
from rules.games import GAMES
from rules.refusal import Refusal
from tables import absence, log


def _is_down(member: Member) -> bool:
    return GAMES[member.quest.game].camp.is_down(member.character.condition)


def pass_to(quest: Quest, member: Member) -> None:
    quest.run.leader_id = member.player_id
    quest.run.save(update_fields=["leader"])
    log.note(quest.table, f"{member.character} now leads the party.", author=member.player)


def why_not_lead(quest: Quest, member: Member) -> str | None:
    """Says why a member's word does not count as the leader's. The lead passes if its holder is away or down."""
    if quest.run.leader_id == member.player_id:
        return None
    leader = quest.members.get(player=quest.run.leader_id)
    has_fallen = _is_down(leader) and not _is_down(member)
    if not has_fallen and (wait := absence.until_away(quest.table, leader.player_id, since=quest.posted_at)):
        return f"{leader.character} leads the party. If they do nothing for {wait} more, you can."
    pass_to(quest, member)
    return None


def as_leader(quest: Quest, player_id: int) -> Member:
    """Returns a player's place in the party if they lead it, or now do, and otherwise refuses."""
    if not (member := quest.members.filter(player=player_id).first()):
        raise Refusal("Only a hero of the party can do that.")
    if why_not := why_not_lead(quest, member):
        raise Refusal(why_not)
    return member


def hand_over(quest: Quest, player_id: int, member_id: int) -> None:
    as_leader(quest, player_id)
    if not (member := quest.members.filter(pk=member_id).first()):
        raise Refusal("They are no longer in the party.")
    if member.player_id != quest.run.leader_id:
        pass_to(quest, member)


def set_seats_open(quest: Quest, player_id: int, is_open: bool) -> None:
    leader = as_leader(quest, player_id)
    if quest.is_listed != is_open:
        Quest.objects.filter(pk=quest.pk).update(admission=Admission.OPEN if is_open else Admission.INVITED)
        told = "The empty seats are open to anyone." if is_open else "The party now takes only those it invites."
        log.note(quest.table, told, author=leader.player)
