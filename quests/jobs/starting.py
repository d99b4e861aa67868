"""This module starts a party's run of a standing job."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from characters.models import Character
from quests import party, postings, sessions
from quests.jobs.publishing import NOTICE
from quests.models import Admission, Job, Quest, Run
from rules.refusal import Refusal

MOST_A_DAY = 40  # runs that one account starts; each stores a copy of the adventure


@transaction.atomic
def start(job: Job, hero: Character, *, with_companions: bool = True, with_seats_open: bool = False) -> Quest:
    """Sets a hero out on a job at once. If they are on it already, as after a second tap, it returns that run."""
    player = User.objects.locked(hero.owner)
    if under_way := job.quests.unfinished().filter(members__character=hero).first():
        return under_way
    if not (fresh := Job.objects.open().select_for_update(of=["self"]).filter(pk=job.pk).first()):
        raise Refusal("That job has been taken off the board.")
    if fresh.day and fresh.day != timezone.now().date():
        raise Refusal("That dungeon's day is over. There is a new one for today.")
    yesterday = timezone.now() - timedelta(days=1)
    if Run.objects.filter(started_by=player, quest__posted_at__gt=yesterday).count() >= MOST_A_DAY:
        raise Refusal(f"One account starts at most {MOST_A_DAY} jobs in a day. Come back tomorrow.")
    hero = Character.objects.get(pk=hero.pk)
    if hero.on_quest:
        raise Refusal(f"{hero} is still on another quest, {hero.quest_title}.")
    quest = postings.post(
        None,
        fresh.adventure,
        **{name: getattr(fresh, name) for name in NOTICE},
        job=fresh,
        admission=Admission.OPEN if with_seats_open else Admission.INVITED,
        answers_itself=True,
        splits=False,
        length=1,
        rupees=0,
    )
    Run.objects.create(
        quest=quest, poster=fresh.poster, started_by=player, leader=player, has_companions=with_companions
    )
    party.join(quest, hero, invited=True)
    sessions.open_next(quest)
    return Quest.objects.get(pk=quest.pk)
