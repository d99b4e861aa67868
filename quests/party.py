"""This module decides who is on a quest (C14): sign-up, the waiting list, leaving, and spectators."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.urls import reverse

from accounts.models import User
from accounts.notices.sending import notify
from characters import belongings, locks
from characters.judging import why_not_judge
from characters.models import Character
from combat import closing, control
from combat.entrants import fighter_id
from quests.camp.company import scene_of
from quests.exploring import moving
from quests.locking import locked_quest
from quests.models import Application, Member, Quest, Reply, Status
from quests.per_game import GAME_QUESTS
from quests.times import local
from rules.refusal import Refusal, refuse_if
from rules.words import listed
from tables import log

changed = Signal()  # with a locked `quest` whose party has just gained or lost a hero, and `by` whom


def set_out(quest: Quest) -> None:
    """Holds the party's characters for the quest, and lends them what they have not yet been issued."""
    newcomers = [each for each in locks.locked(hero.pk for hero in quest.party()) if not each.on_quest]
    locks.begin_quest(quest.party(), quest.public_title, quest.pk)
    for character in newcomers:
        refuse_if(GAME_QUESTS[quest.game].why_not_admit(quest, character))
        if warning := character.part.warning(character):
            log.note(quest.table, warning)
    for member in quest.members.select_related("character"):
        if due := list(quest.issued.exclude(pk__in=member.issued.all())):
            lent = [(entry, f"Issued {entry}") for entry in due]
            belongings.receive_all(member.character, lent, by=quest.dm, issued=True)
            member.issued.add(*due)
            log.note(quest.table, f"{member.character} is issued {listed(map(str, due))}.")


def _has_room(quest: Quest) -> bool:
    return quest.members.count() < quest.party_size


def _refuse_if_unfit(quest: Quest, character: Character) -> None:
    if character.retired:
        raise Refusal(f"{character} is retired.")
    if character.game != quest.game:
        raise Refusal(f"{character} belongs to another game.")
    if character.owner == quest.dm and why_not_judge(character.owner, character):
        raise Refusal("You run this quest, and nobody rewards their own character.")
    if quest.job_id and quest.run.dms.contains(character.owner):
        raise Refusal("You have been this party's DM, and nobody rewards their own character.")
    if quest.job_id and quest.departed.contains(character.owner):
        raise Refusal("You have left this party, and cannot rejoin it. Start the job afresh.")
    if quest.status == Status.RUNNING and character.on_quest:
        raise Refusal(f"{character} is still on another quest, {character.quest_title}.")
    if any(fighter_id(character.pk) in battle.cast for battle in quest.table.battles.open()):
        raise Refusal(f"{character} left in the middle of this battle, and can return once it is closed.")
    refuse_if(GAME_QUESTS[quest.game].why_not_admit(quest, character))


def _with_warning(character: Character, text: str) -> str:
    return " ".join(filter(None, [text, character.part.warning(character)]))


@transaction.atomic
def _seat(quest: Quest, character: Character) -> None:
    player = character.owner
    _refuse_if_unfit(quest, character)
    quest.applications.filter(player=player).delete()
    scene = scene_of(quest)
    unseen = scene.members.values_list("unseen", flat=True).first() or []
    quest.members.create(player=player, character=character, room=scene, unseen=unseen)
    quest.steps.all().delete()  # an undo is for the party that took the step
    quest.table.seats.update_or_create(user=player, defaults={"character": character, "watching": False})
    joins, joined = f"{character}, played by {player}, joins the party.", f"{character} joined the party."
    log.note(quest.table, joins, recap=joined, author=player if quest.job_id else None)
    if quest.status == Status.RUNNING:
        set_out(quest)
    changed.send(Quest, quest=quest, by=player)
    _tell_dm(quest, player, _with_warning(character, f"{player} joined {quest} with {character}."))
    for session in quest.sessions.coming():
        if move := session.move_in(player.zone):
            notify([player], f"{quest}, {local(session.starts_at, player)}. {move}", quest.get_absolute_url())


def _tell_dm(quest: Quest, player: User, text: str) -> None:
    if quest.dm and quest.dm != player:
        notify([quest.dm], text, quest.get_absolute_url())


@transaction.atomic
def join(quest: Quest, character: Character, *, invited: bool = False) -> str:
    """Seats a character, or puts it on the waiting list, or asks the DM.

    Returns where that leaves it, in words.
    """
    quest, player = locked_quest(quest), character.owner
    if member := quest.members.filter(player=player).first():
        if member.character != character:
            raise Refusal(f"You are bringing {member.character}, and a player brings one character.")
        return f"{character} is in the party."
    if not quest.has_a_dm:
        raise Refusal("This quest's DM is gone. It takes nobody on until the site's owner has taken it over.")
    _refuse_if_unfit(quest, character)
    fill_seats(quest)  # those who waited come first
    if member := quest.members.filter(player=player).first():
        return f"A seat came free, and {member.character} is in the party."
    earlier = quest.applications.filter(player=player).first()
    was_accepted = bool(earlier and earlier.accepted and earlier.character == character)
    accepted = was_accepted or quest.admits_unasked(player, invited)
    if accepted and _has_room(quest):
        _seat(quest, character)
        return _with_warning(character, f"{character} is in the party.")
    if quest.job_id:
        raise Refusal("This party is full." if accepted else "This party takes only those whom it invites.")
    quest.applications.update_or_create(player=player, defaults={"character": character, "accepted": accepted})
    if accepted:
        return f"The party is full, so {character} is on the waiting list."
    if not earlier:
        _tell_dm(quest, player, f"{player} asks to join {quest} with {character}.")
    return f"You have asked to bring {character}. The DM's answer will come to your inbox."


def members_of_other_parties(quest: Quest) -> QuerySet[Member]:
    return Member.objects.filter(quest__in=Quest.objects.unfinished()).exclude(quest=quest)


def fill_seats(quest: Quest) -> None:
    """Fills the party's free seats from the top of the waiting list.

    Whoever cannot come just now keeps their place on it.
    """
    # A hero in another party would be missing from whichever of the two set out second.
    spoken_for = members_of_other_parties(quest).values("character")
    free = quest.applications.filter(accepted=True).exclude(character__in=spoken_for)
    for waiting in free.select_related("character__owner"):
        if quest.has_a_dm and _has_room(quest):
            with suppress(Refusal):
                _seat(quest, waiting.character)
                text = f"A seat came free: {waiting.character} is in the party of {quest}."
                notify([waiting.player], text, quest.get_absolute_url())


def muster(quest: Quest) -> None:
    """Settles who sets out. A hero who is on another quest holds nobody up, and is first for the next seat."""
    away = [hero for hero in quest.party() if hero.quest_id not in (None, quest.pk)]
    for hero in away:
        _unseat(quest, hero)
        quest.applications.create(player=hero.owner, character=hero, accepted=True, had_a_seat=True)
        text = f"{hero} is still on another quest, and waits for a seat in {quest}."
        log.note(quest.table, text)
        notify([hero.owner], f"The party has set out. {text}", quest.get_absolute_url())
    fill_seats(quest)
    if quest.members.exists():
        return
    if away:
        raise Refusal(f"{away[0]} is still on another quest, {away[0].quest_title}. A session needs a hero.")
    raise Refusal("Nobody has joined yet. A session needs at least one hero.")


def seat_later(applications: QuerySet[Application]) -> None:
    """Fills the parties that these applications wait for, once the transaction commits."""

    @transaction.atomic
    def fill(quest: Quest) -> None:
        fill_seats(locked_quest(quest))

    def fill_all() -> None:
        for quest in Quest.objects.filter(pk__in=applications.filter(accepted=True).values("quest")).order_by(
            "id"
        ):
            with suppress(Refusal):  # it has just ended
                fill(quest)

    # Afterwards, because a transaction holds one table, or two could wait for each other.
    transaction.on_commit(fill_all, robust=True)


def seat_the_freed(heroes: Sequence[Character]) -> None:
    """Gives heroes who have come off a quest the seats that they wait for elsewhere."""
    seat_later(Application.objects.filter(character__in=heroes))


def _application(quest: Quest, application_id: int) -> Application:
    application = quest.applications.filter(pk=application_id).select_related("character__owner").first()
    if application is None:
        raise Refusal("That request has been answered or withdrawn.")
    return application


@transaction.atomic
def accept(quest: Quest, application_id: int) -> str:
    quest = locked_quest(quest)
    application = _application(quest, application_id)
    if _has_room(quest) and not application.character.on_quest:
        _seat(quest, application.character)
        text = _with_warning(application.character, f"{application.character} is in the party of {quest}.")
    else:
        quest.applications.filter(pk=application.pk).update(accepted=True)
        text = f"{application.character} is accepted for {quest}, and on its waiting list."
        if application.character.on_quest:
            text += " A seat goes to them once they are free of their other quest."
    notify([application.player], text, quest.get_absolute_url())
    return text


@transaction.atomic
def decline(quest: Quest, application_id: int) -> str:
    quest = locked_quest(quest)
    application = _application(quest, application_id)
    application.delete()
    text = f"{application.character} was not taken on for {quest}."
    notify([application.player], text, reverse("board"))
    return text


@transaction.atomic
def withdraw(quest: Quest, player: User) -> None:
    locked_quest(quest).applications.filter(player=player).delete()


def _unseat(quest: Quest, character: Character) -> None:
    quest.members.filter(character=character).delete()
    quest.steps.all().delete()
    if heir := quest.members.first():
        companions = quest.table.recruits.filter(leader=character, is_companion=True)
        companions.update(leader=heir.character, on_autopilot=True)
    quest.table.recruits.filter(leader=character).delete()
    Reply.objects.filter(session__in=quest.sessions.planned(), player=character.owner).delete()
    seat = quest.table.seats.filter(user=character.owner)
    seat.filter(is_dm=False).delete()
    seat.update(character=None)


@transaction.atomic
def leave(quest: Quest, character: Character, *, by: User) -> None:
    quest, player = locked_quest(quest), character.owner
    if not quest.members.filter(character=character).exists():
        return
    was_fighting = closing.withdraw(quest.table, character, by)
    locks.end_quest([character], quest.pk)
    if by != player or quest.status == Status.RUNNING:
        quest.departed.add(player)
    control.release(quest.table, player)
    _unseat(quest, character)
    stand_in = "The autopilot" if quest.job_id else "The DM"
    aside = f" {stand_in} plays their fighter to the end of this battle." if was_fighting else ""
    log.note(quest.table, f"{character} leaves the party.{aside}", recap=f"{character} left the party.")
    if by == player:
        _tell_dm(quest, player, f"{character} has left {quest}.")
    else:
        notify([player], f"{character} was taken out of {quest}.", character.get_absolute_url())
    moving.keep_scene_peopled(quest)
    seat_the_freed([character])
    fill_seats(quest)
    changed.send(Quest, quest=quest, by=by)


@transaction.atomic
def watch(quest: Quest, user: User) -> None:
    quest = locked_quest(quest)
    if not quest.spectators:
        raise Refusal("This quest's DM does not allow spectators.")
    if quest.shown_out.contains(user):
        raise Refusal("This quest's DM has shown you out.")
    if quest.table.seats.get_or_create(user=user, defaults={"watching": True})[1]:
        log.invalidate_panels(quest.table)


@transaction.atomic
def stop_watching(quest: Quest, user: User, *, by_dm: bool = False) -> None:
    table = log.locked_table(quest.table_id)
    if table.seats.filter(user=user, watching=True).delete()[0]:
        if by_dm:
            quest.shown_out.add(user)
        log.invalidate_panels(table)
