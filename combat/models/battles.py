"""These models hold a battle, who plays in it, and its steps."""

import secrets
from datetime import timedelta
from functools import cached_property
from operator import attrgetter
from typing import Any, Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Value, prefetch_related_objects
from django.db.models.functions import Coalesce, Concat
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from characters.models import Character
from rules.game import Game, Payout, Viewer
from rules.games import GAMES, game_choices
from rules.saving import Saved
from storage.columns import DataField, ShallowDataField
from tables.models import Line, Seat, Table

# A question takes its standing or safe answer after its time; a turn's time only nudges (T7).
QUESTION_TIME = timedelta(minutes=1)
TURN_TIME = timedelta(minutes=3)
PACE = timedelta(seconds=1.5)  # between the autopilot's moves, so that people can follow
JOBS_PACE = timedelta(seconds=1)  # where it plays the companions too, and a player waits for them all
BOW = timedelta(seconds=4)  # before a battle that is over closes itself


HERO = "c"  # how a hero's fighter id begins


def new_replay_token() -> str:
    return secrets.token_urlsafe(12)


class BattleQuerySet(models.QuerySet["Battle"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)

    def finished(self) -> Self:
        return self.filter(waiting_for="").defer("cast", "state").order_by("id")

    def waiting_for(self, user: User) -> Self:
        """Returns the open battles that wait for the user's move or answer.

        They may be a player or the DM, who must also close one that is over.
        """
        awaited = Combatant.objects.filter(battle=OuterRef("pk"), fighter=OuterRef("waiting_for"))
        is_theirs = Exists(awaited.alias(now=Coalesce("proxy", "player")).filter(now=user.pk))
        is_dm = Exists(Seat.objects.filter(table=OuterRef("table"), user=user, is_dm=True))
        is_piloted = Q(
            autopilot__contains=Concat(Value('"'), F("waiting_for"), Value('"'), output_field=DataField())
        )
        is_held = Q(is_piloted | ~Exists(awaited), autopilot_held=True)
        as_dm = Q(waiting_for="") | is_held | Q(~Exists(awaited), ~is_piloted, foes_on_autopilot=False)
        return self.open().filter(Q(is_theirs, ~is_piloted) | Q(is_dm, as_dm))

    def restart_clocks(self) -> None:
        self.update(turn_since=timezone.now())
        self.exclude(asked_at=None).update(asked_at=timezone.now())


class Battle(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="battles")
    game = models.CharField(max_length=20, choices=game_choices)
    title = models.TextField()
    scenery = models.CharField(max_length=40, blank=True)  # a key of `static/art/scenery/`
    token = models.CharField(max_length=20, unique=True, default=new_replay_token)  # the replay's link
    thing = models.CharField(max_length=80, blank=True)  # the id of the adventure's thing that it is the trial of
    audience = DataField(null=True)  # as a line's: one group of a split party
    # In a standing job's run, it pays the party's purse and not the sheets, and needs no DM to close it.
    for_a_job = models.BooleanField(default=False)
    # The fighters' sheets, copied once: later edits to the compendium do not touch a battle.
    cast = ShallowDataField(default=dict)
    state = DataField(default=dict)
    format = models.PositiveSmallIntegerField()  # the game's, for a later migration to go by
    version = models.PositiveIntegerField(default=0)  # the number of the latest step
    head = models.PositiveIntegerField(default=0)  # the step whose state this is; earlier after a rewind

    waiting_for = models.TextField(blank=True)  # a fighter; blank once the battle is over
    turn = models.PositiveIntegerField(default=0)
    turn_since = models.DateTimeField(default=timezone.now)
    asked_at = models.DateTimeField(null=True)  # set while a question is open
    extended_at = models.PositiveIntegerField(null=True)  # the version whose question has had a second minute
    paused = models.BooleanField(default=False)
    moved_at = models.DateTimeField(default=timezone.now)
    autopilot = DataField(default=list)  # fighters
    foes_on_autopilot = models.BooleanField(default=False)  # all that nobody but the DM plays, latecomers too
    autopilot_held = models.BooleanField(default=False)  # for this turn, which the DM has gone back to
    orders = DataField(default=dict)  # see `combat.orders`

    started_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)

    objects = BattleQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table"], condition=Q(closed_at=None), name="one_open_battle")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.token])

    @property
    def rules(self) -> Game[Any, Any, Any]:
        return GAMES[self.game]

    def load(self) -> Any:
        return self.rules.load(Saved(self.cast, self.state))

    @cached_property
    def loaded(self) -> Any:
        """Returns the battle's state, cached, to be read and not changed."""
        return self.load()

    @cached_property
    def head_step(self) -> "Step":
        return self.steps.get(number=self.head)

    def adopt(self, step: "Step") -> None:
        """Takes one of its steps that has been read separately, so that neither reads the other again."""
        step.battle = self
        if step.number == self.head:
            self.head_step = step
        if step.number == self.version:
            step.loaded = self.loaded

    @property
    def seconds_left(self) -> float:
        deadline = self.asked_at + QUESTION_TIME if self.asked_at else self.turn_since + TURN_TIME
        return (deadline - timezone.now()).total_seconds()

    @property
    def veiled(self) -> list[str]:
        return list(self.state.get("veiled", ()))

    def is_automatic(self, fighter: str) -> bool:
        return bool(fighter) and (
            fighter in self.autopilot or (self.foes_on_autopilot and fighter not in self.played)
        )

    @property
    def waits_for_the_dms_word(self) -> bool:
        """Says whether it is the autopilot's move, in a turn that is held for the DM.

        A player may be asked something in such a turn.
        """
        return self.autopilot_held and self.is_automatic(self.waiting_for)

    @property
    def pace_left(self) -> float:
        """Returns the seconds until the next move that nobody taps may be played."""
        pace = JOBS_PACE if self.for_a_job else PACE
        return max(0.0, (self.moved_at + pace - timezone.now()).total_seconds())

    @property
    def closes_in(self) -> float | None:
        """Returns the seconds until it closes itself, or None if it is not over, or waits for a DM."""
        if self.waiting_for or not self.for_a_job or self.table.has_a_dm:
            return None
        return max(0.0, (self.moved_at + BOW - timezone.now()).total_seconds())

    @property
    def is_played_alone(self) -> bool:
        """Says whether one player has a job's table to themselves, and so needs no clock."""
        return self.for_a_job and len(self.table.seated) == 1

    @property
    def autopilot_waits(self) -> float | None:
        """Returns the seconds until the autopilot's next move, or None if it has none to make."""
        is_due = self.is_automatic(self.waiting_for) and not self.paused and not self.autopilot_held
        return self.pace_left if is_due else None

    @cached_property
    def played(self) -> dict[str, "Combatant"]:
        """Returns the combatants by fighter id. Whoever is not here is the DM's."""
        in_order = sorted(self.combatants.order_by(), key=attrgetter("pk"))  # the ORM is slower to sort a few
        return {each.fighter: each for each in in_order}

    @property
    def heroes(self) -> dict[str, Character]:
        prefetch_related_objects([each for each in self.played.values() if each.character_id], "character")
        return {id: each.character for id, each in self.played.items() if each.character}

    def own_combatants(self, user_id: int) -> list["Combatant"]:
        """Returns what a player would play if they were here. A job's companions do not depend on that."""
        theirs = [each for each in self.played.values() if each.player_id == user_id]
        return [each for each in theirs if each.is_hero] if self.for_a_job else theirs

    def let_in(self, user_id: int) -> None:
        """Lets someone from another group of a split party see the battle from now on."""
        if self.audience and user_id not in self.audience:
            self.audience.append(user_id)
            self.save(update_fields=["audience"])

    def payout(self, state: Any) -> Payout:
        said = {id: each.shares(id in self.autopilot) for id, each in self.played.items()}
        sharing = {id: shares for id, shares in said.items() if shares is not None}
        # A fighter with no player is a foe, or a hero who has left the quest.
        return self.rules.payout(state, {id: False for id in self.cast if id not in self.played} | sharing)

    def viewer(self, seat: Seat) -> Viewer:
        played = self.played.items()
        return Viewer(
            seat.is_dm,
            frozenset(id for id, each in played if each.user_id == seat.user_id),
            own=frozenset(id for id, each in played if each.is_hero and each.player_id == seat.user_id),
        )


class Combatant(models.Model):
    """Ties a fighter to whoever plays it, and to its character unless it is a companion."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="combatants")
    fighter = models.TextField()
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    proxy = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # plays for one who is away (T7)
    took_part = models.BooleanField(default=False)  # its own player has made a move
    missed = models.BooleanField(default=False)  # its stand-in has gone, and its player had not come back in time
    absent = models.BooleanField(null=True)  # the DM's word on whether it goes without a share

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["battle", "fighter"], name="one_combatant_a_fighter")]

    def __str__(self) -> str:
        return self.fighter

    @property
    def user_id(self) -> int | None:
        return self.proxy_id or self.player_id

    @property
    def is_hero(self) -> bool:
        """Says whether the fighter is a hero. It goes by the id, since in a practice a hero has no character."""
        return self.fighter.startswith(HERO)

    def shares(self, on_autopilot: bool) -> bool | None:
        """Says whether the fighter has a share of the payout, or returns None to leave that to the rules.

        It has none if its player was away to the end, and never moved (T7).
        """
        if self.absent is not None:
            return not self.absent
        return False if (self.proxy_id or on_autopilot or self.missed) and not self.took_part else None


class StepQuerySet(models.QuerySet["Step"]):
    def played(self) -> Self:
        return self.filter(rewinds_to=None)

    def standing(self) -> Self:
        return self.played().filter(undone=False)


class Step(models.Model):
    """Records one command as it was played.

    The log and the replay show what is stored here, and never run it again.
    """

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    follows = models.PositiveIntegerField()  # the step whose state it changed; 0 for the start
    rewinds_to = models.PositiveIntegerField(null=True)
    undone = models.BooleanField(default=False)
    line = models.OneToOneField(Line, models.CASCADE, related_name="step")
    aside = models.TextField(blank=True)  # who moved, if not the fighter's own player
    retractable_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    format = models.PositiveSmallIntegerField()
    commands = DataField()  # the one that was sent, and the standing answers that followed it
    dice = DataField()
    events = DataField()
    state = DataField()

    objects = StepQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="steps_are_numbered")]

    def __str__(self) -> str:
        return f"{self.battle}, step {self.number}"

    def load(self) -> Any:
        """Returns the battle's state as this step left it."""
        rules = self.battle.rules
        return rules.load(rules.as_it_was(Saved(self.battle.cast, self.battle.state), self.state))

    @cached_property
    def loaded(self) -> Any:
        """Returns the state that this step left, cached, to be read and not changed."""
        return self.load()
