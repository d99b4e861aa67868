"""A small battle with scripted dice, for what the scenes' format cannot say."""

import msgspec

from rules.game import Entrant, Opening, Viewer
from rules.games import GAMES
from rules.zurpg.battle.commands import Answer, EndTurn
from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.entries import Entry
from rules.zurpg.sheets.sheet import Holding, Sheet
from tests.scenes import zurpg_content
from tests.scenes.script import ScriptedDice

CAST = {**zurpg_content.CAST, "Eli": ("party", 2)}
GAME, DM = GAMES["zurpg"], Viewer(dm=True)
INITIATIVE = {name: [roll] for name, (_, roll) in CAST.items()}


def skill(name, **abilities):
    return msgspec.convert({"name": name, "kind": "skill", **abilities}, Entry)


def action(name="X", **shape):
    return skill(name, actions=[{"name": name, **shape}])


def trigger(on, *effects, name="T", **shape):
    return skill(name, triggers=[{"on": on, "effects": effects, **shape}])


def fighter(name, *held, bag=(), rupees=0, **stats):
    """`held` and `bag` are entries, or keys of the compendium."""
    entries = [built_in()[each] if isinstance(each, str) else each for each in (*held, *bag)]
    holdings = tuple(
        Holding(str(n), e, n < len(held) and bool(e.hands or e.kind == "armor" or e.kind == "robe"))
        for n, e in enumerate(entries)
    )
    side, points = CAST[name][0], stats.pop("reroll_points", 0)
    stats = {"power": 10, "courage": 10, "wisdom": 10, "hearts": 20, "magic": 10, **stats}
    kin = name if side == "foes" else ""
    return Entrant(name, side, Sheet(name, stats, holdings, rupees_dropped=rupees, reroll_points=points, kin=kin))


class Duel:
    def __init__(self, *entrants, unnoticed=None):
        self.battle, self.events = GAME.start(entrants, ScriptedDice(initiative=INITIATIVE), Opening(unnoticed))

    def __getitem__(self, name):
        return self.battle.fighters[name]

    def send(self, command, **rolls):
        self.battle, self.dice = GAME.load(GAME.save(self.battle)), ScriptedDice(rolls, initiative=INITIATIVE)
        self.events = GAME.apply(self.battle, command, DM, self.dice)
        assert not any(left for (kind, _), left in self.dice.left.items() if kind == "pool")

    def option(self, by, name):
        return next(option for option in GAME.options(self.battle, by, DM) if option.name == name)

    def use(self, by, name, at=None, **rolls):
        aims = self.option(by, name).aims
        self.send(next(aim for aim in aims if at in (None, aim.label)).command, **rolls)

    def answer(self, label, **rolls):
        question = self.battle.question
        self.send(Answer(question.fighter, next(c.id for c in question.choices if c.label == label)), **rolls)

    def end(self, *names):
        for name in names:
            self.send(EndTurn(name))

    def log(self, viewer=DM):
        return " ".join(passage.text for passage in GAME.tell(self.battle, self.events, viewer))
