"""A player who knows nothing of a job, and presses its buttons until it is done. The autopilot fights."""

import re
from collections import Counter
from random import Random
from secrets import token_hex

from django.db import transaction

from accounts.models import User
from characters.per_game import GAME_CHARACTERS
from combat import control, ticking
from combat.entrants import fighter_id
from compendium.models import Entry
from quests.camp.panels import CampActions
from quests.exploring import deeds, things
from quests.exploring.steps import take_step
from quests.jobs import falling_back, finishing, starting
from quests.jobs.panels import Lead
from quests.models import AskedCheck, Quest, Status
from quests.panels import QuestPanels
from rules.simulation import MOST_ROUNDS

MOST_TAPS = 1500
MOST_WIPES = 40
_ANSWER = re.compile(r"The answer is: (.*)", re.DOTALL)


class Stuck(Exception):
    pass


class Explorer:
    def __init__(self, job, chance=None):
        self.chance, self.tried = chance or Random(), Counter()
        ready_made = self.chance.choice(list(Entry.objects.heroes(job.game)))
        with transaction.atomic():
            self.hero = GAME_CHARACTERS[job.game].adopt(User.objects.create_user(token_hex(8)), ready_made)
        self.pk = starting.start(job, self.hero).pk

    @property
    def quest(self):
        return Quest.objects.get(pk=self.pk)

    def _fight(self, seat, battle):
        if battle.waiting_for and battle.rules.progress(battle.loaded).round > MOST_ROUNDS:
            falling_back.fall_back(self.quest, seat)
        elif battle.waiting_for and not battle.is_automatic(fighter_id(self.hero.pk)):
            control.set_autopilot(seat, battle.pk, fighter_id(self.hero.pk), on=True)
        else:
            ticking.tick(seat, battle.pk, skips=True)

    def _answer(self, quest):
        """Guesses wrongly until the adventure gives the answer away."""
        last = quest.table.lines.last().data.get("text", "")
        told = _ANSWER.fullmatch(last)
        return told[1] if told else "a wild guess"

    def _choose(self, quest, own):
        """The button that it has pressed least often here."""
        if not (offers := own.offers):
            raise Stuck("the hero is down, and nothing gets them up")
        if offers.riddles:
            return deeds.Deed("answer", offers.riddles[0].id, self._answer(quest))
        usable = [
            each for each in (*offers.things, *offers.hints, *offers.doors, *offers.walks) if not each.why_not
        ]
        if not usable:
            raise Stuck("no button can be pressed")

        def place(offer):
            return own.room, offer.act, offer.id

        chosen = min(
            usable, key=lambda o: (self.tried[place(o)], o.act == "walk", o.act == "take", self.chance.random())
        )
        self.tried[place(chosen)] += 1
        return deeds.Deed(chosen.act, chosen.id)

    def _explore(self, quest, seat):
        panels = {type(each): each for each in QuestPanels(quest.table).scene(seat, with_more=False)["actions"]}
        if checks := panels[CampActions].checks:
            service = deeds.pass_on_check if checks[0].why_not else things.roll_check
            take_step(quest, seat, lambda expedition: service(expedition, AskedCheck.objects.get(pk=checks[0].id)))
        elif panels[Lead].endings:
            finishing.finish(quest, seat, 0)
        else:
            deed = self._choose(quest, panels[CampActions].own)
            take_step(quest, seat, lambda expedition: deeds.attempt(expedition, deed))

    def play(self):
        """Returns the run once it is cleared. A button that is offered and then refused raises its `Refusal`."""
        for _ in range(MOST_TAPS):
            quest = self.quest
            if quest.status == Status.FINISHED:
                return quest.run
            if len(quest.run.falls) > MOST_WIPES:
                raise Stuck(f"{MOST_WIPES} wipes, the last in {quest.run.falls[-1]}")
            seat = quest.table.seats.get()
            if battle := quest.table.battles.open().first():
                self._fight(seat, battle)
            else:
                self._explore(quest, seat)
        raise Stuck(f"no ending in {MOST_TAPS} taps")
