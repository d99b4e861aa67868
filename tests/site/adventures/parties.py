"""A party in an adventure, played by the buttons that its pages show."""

import msgspec

from adventures import writing
from quests import party, postings, sessions
from quests.models import Quest
from rules.adventures.model import Adventure
from tests.release.pages import parse
from tests.server import ROOT
from tests.site.world import at_table, command, get, log_text, overrule, refusal


def millers_cellar():
    return msgspec.toml.decode((ROOT / "games/zurpg/adventures/millers-cellar.toml").read_bytes(), type=Adventure)


class Party:
    def __init__(self, dm, content, *heroes, own=None, answers_itself=False):
        self.dm, self.leader = dm, heroes[0].owner
        stored = writing.create(dm, content, own) if isinstance(content, Adventure) else content
        self.pk = (quest := postings.post(dm, stored, title="A Job", story="Go.")).pk
        for hero in heroes:
            party.join(quest, hero)
        Quest.objects.filter(pk=self.pk).update(answers_itself=answers_itself)
        sessions.open_next(quest)

    @property
    def quest(self):
        return Quest.objects.get(pk=self.pk)

    @property
    def rooms(self):
        """Where each hero is."""
        return [member.room.key for member in self.quest.members.all()]

    @property
    def tokens(self):
        return {key: count for key, count in self.quest.progress.get("tokens", {}).items() if count}

    @property
    def battle(self):
        return self.quest.table.battles.open().first()

    def page(self, user=None):
        return parse(get(user or self.leader, "table", self.quest.table_id).content.decode())

    def log(self, user=None):
        return parse(log_text(user or self.leader, self.quest)).text

    def buttons(self, user=None):
        return [each for each in self.page(user).all("button") if each.attributes.get("name") == "deed"]

    def button(self, label, user=None):
        found = [each for each in self.buttons(user) if label in each.text]
        assert found, (label, [each.text for each in self.buttons(user)])
        return found[0]

    def tap(self, label, user=None, **typed):
        """Presses a player's button, and returns the refusal if there is one."""
        deed = self.button(label, user).attributes["value"]
        return refusal(at_table(user or self.leader, "attempt_deed", self.pk, deed=deed, **typed))

    def judge(self, yes=True):
        member = self.quest.members.exclude(proposal=None).first()
        said = {"member": member.pk, "seen": member.proposal["label"]} | ({"yes": ""} if yes else {})
        return refusal(at_table(self.dm, "judge_proposal", self.pk, **said))

    def do(self, label, user=None, **typed):
        """A player's tap, and the DM's yes unless the adventure answers."""
        assert self.tap(label, user, **typed) is None
        if not self.quest.answers_itself:
            assert self.judge() is None

    def id_of(self, name):
        """A thing's id by its name, or a door's by its rooms."""
        content = self.quest.adventure.content
        things = {thing.name: thing.id for _, thing in content.things()}
        return (things | {door.between: door.id for door in content.doors})[name]

    def overrule(self, button, name):
        """Presses one of the DM's buttons on a thing or a door, and returns the refusal if there is one."""
        value = name if button in ("give", "take", "walk") else self.id_of(name)
        return refusal(overrule(self.quest, **{button: value}))

    def roll(self, user=None):
        asked = self.quest.members.get(player=user or self.leader).checks.filter(rolled=False).first()
        return refusal(at_table(user or self.leader, "roll_check", self.pk, roll=asked.pk))

    def end_battle(self, winner="party"):
        assert command(self.dm, battle := self.battle, "EndBattle", winner=winner).status_code == 204
        assert (
            at_table(self.dm, "close_battle", battle.table_id, battle.pk, version=battle.version).status_code
            == 204
        )

    def undo(self):
        return refusal(at_table(self.dm, "undo_step", self.pk, step=self.quest.steps.last().pk))
