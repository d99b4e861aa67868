"""Battles on the site, with dice that do as they are told."""

from django.urls import reverse

from rules.dice import Pool, RandomDice
from tests.site.world import ability, at_table, client_of, command, start_battle


class Script:
    """Heroes act first, in the order of making, and then foes. `next` holds the successes of the coming pools."""

    def __init__(self, monkeypatch):
        self.next, self.initiative = [], {}
        roll = RandomDice.roll

        def rolled(dice, count, sides, *, who, why):
            faces = roll(dice, count, sides, who=who, why=why)
            return (self.initiative.setdefault(who, 9 - len(self.initiative)),) if why == "initiative" else faces

        def pool(dice, size, *, who, why):
            roll(dice, size, 10, who=who, why=why)
            return Pool((size % 10 + 1,) * size, self.next.pop(0))

        monkeypatch.setattr(RandomDice, "roll", rolled)
        monkeypatch.setattr(RandomDice, "pool", pool)


class Fight:
    def __init__(self, quest, script, *foes, **setting):
        self.quest, self.script, self.dm = quest, script, quest.dm
        self.battle = start_battle(quest, *foes, **setting)
        self.ids = (self.battle.table_id, self.battle.pk)

    def __getitem__(self, name):
        self.battle.refresh_from_db()
        return next(fighter for fighter in self.battle.load().fighters.values() if fighter.name == name)

    def send(self, user, type, *rolls, **fields):
        self.script.next = list(rolls)
        response = command(user, self.battle, type, **fields)
        assert response.status_code == 409 or not self.script.next
        return response

    def use(self, user, by, name, at, *rolls):
        by, at = self[by].id, [self[at].id] if at else []
        return self.send(user, "UseAbility", *rolls, by=by, ability=ability(self.battle, by, name), at=at)

    def end_turns(self, count=1):
        for _ in range(count):
            assert self.send(self.dm, "EndTurn", by=self.battle.waiting_for).status_code == 204

    def post(self, user, route, **data):
        self.battle.refresh_from_db()
        response = at_table(user, route, *self.ids, version=self.battle.version, **data)
        self.battle.refresh_from_db()
        return response

    def tool(self, user, name, about=None, **data):
        self.battle.refresh_from_db()
        url = reverse("tool", args=[*self.ids, name]) + (f"?fighter={self[about].id}" if about else "")
        client = client_of(user)
        page = client.get(url)
        response = client.post(url, {"version": self.battle.version, **data}, headers={"X-Table-After": "0"})
        assert (page.status_code, response.status_code) in [(200, 204), (200, 409), (403, 403)]
        self.battle.refresh_from_db()
        return response

    def close(self, winner=None):
        if self.battle.waiting_for:
            self.send(self.dm, "EndBattle", winner=winner)
        assert self.post(self.dm, "close_battle").status_code == 204
