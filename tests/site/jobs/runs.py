"""A party on a standing job, played by the buttons that its pages show."""

from itertools import pairwise

import msgspec
from django.db import transaction

from adventures import writing
from combat.steps import Draft
from quests import party
from quests.exploring.expedition import ambush_in, play_of
from quests.jobs import publishing, starting
from rules.adventures.model import Adventure
from rules.commands import EndBattle
from rules.game import PARTY, Viewer
from tests.site.adventures.parties import Party
from tests.site.world import at_table, client_of, refusal


def adventure(game="zurpg", doors=(), tokens=(), **rooms):
    """Rooms by their keys, each as its things. With no doors given, they lie in a row."""
    keys = list(rooms)
    written = {
        "format": 1,
        "game": game,
        "title": "The Test",
        "start": keys[0],
        "tokens": dict(tokens),
        "rooms": {
            key: {"name": key.title(), "text": "A room.", "things": things} for key, things in rooms.items()
        },
        "doors": doors or [{"between": pair} for pair in pairwise(keys)],
    }
    return msgspec.convert(written, Adventure)


def publish(dm, content, own=None, **notice):
    return publishing.publish(dm, writing.create(dm, content, own), **notice)


class Runners(Party):
    def __init__(self, job, *heroes, **how):
        self.leader, self.dm = heroes[0].owner, None
        self.pk = starting.start(job, heroes[0], **{"with_companions": False} | how).pk
        for hero in heroes[1:]:
            party.join(self.quest, hero, invited=True)
        self._face_any_ambush()

    def _face_any_ambush(self):
        if ambush := ambush_in(quest := self.quest, play_of(quest), self.rooms[0]):
            assert refusal(at_table(self.leader, "attempt_deed", self.pk, deed=f"do:{ambush.id}")) is None

    def do(self, label, user=None, **typed):
        super().do(label, user, **typed)
        self._face_any_ambush()

    def press(self, deed, user=None, **data):
        """Presses one of the party's own buttons, and returns the refusal if there is one."""
        response = at_table(user or self.leader, "run_deed", self.pk, deed, **data)
        assert response.status_code in (204, 409)
        return refusal(response)

    def tick(self, user=None, skips=True):
        battle = self.battle
        address = f"/tables/{battle.table_id}/battles/{battle.pk}/tick/{'?skip' if skips else ''}"
        assert client_of(user or self.leader).post(address, headers={"X-Table-After": "0"}).status_code == 204

    @transaction.atomic
    def decide(self, winner=PARTY, fallen="f"):
        """Ends the open battle of ZURPG as if it had been fought, and lets it close. `fallen` begins their ids."""
        draft = Draft(self.battle)
        for fighter in draft.state.fighters.values():
            if fallen and fighter.id.startswith(tuple(fallen)):
                fighter.hearts = 0
        draft.apply(EndBattle(winner), Viewer(dm=True))
        draft.record(None)
        self.tick()

    def fight_on_autopilot(self):
        battle = self.battle
        type(battle).objects.filter(pk=battle.pk).update(autopilot=list(battle.played))
        for _ in range(100):
            if self.battle != battle:
                return
            self.tick()
        raise AssertionError("The battle does not end.")

    def finish(self):
        assert self.press("finish", ending=0) is None
