"""A tiny battle with scripted dice, saved and reloaded around every command. It holds no rules."""

import msgspec
import pytest

from rules.game import FOES, PARTY, Entrant, Opening, Viewer
from rules.games import GAMES
from rules.refusal import Refusal
from rules.saving import Saved
from rules.zurpg.battle import commands
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.engine import numbers
from rules.zurpg.engine.abilities import abilities_of
from rules.zurpg.sheets.gear import slot_of
from rules.zurpg.sheets.sheet import Holding, Sheet
from tests.abilities.catalogue import ENTRIES, HERE, read
from tests.scenes.script import ScriptedDice

GAME, DM = GAMES["zurpg"], Viewer(dm=True)
PROPS = read(HERE / "props.toml")
SWORD, DAGGER, LID = PROPS["Sword"], PROPS["Dagger"], PROPS["Pot Lid"]
KNOWN_TO_ALL = (PROPS["Drills"], PROPS["Bolt"], PROPS["Splash"])
GREATSWORD = msgspec.structs.replace(SWORD, hands=2)
HEROES = ("ana", "bo", "cy")
STATS = {"power": 10, "courage": 8, "wisdom": 6, "hearts": 30, "magic": 20}


def plays(name):
    """Hands the test this forum ability as `it`, and counts the test towards it."""
    return pytest.mark.parametrize("it", [ENTRIES[name]], ids=[name])


def fighter(*entries, affinities=(), kin="", now=None, **stats):
    """It has the STATS, the drills, and only the Basic Skills given. `now` is its Hearts or Magic left."""
    basic = tuple(key for key, skill in BASIC_SKILLS.items() if skill in entries)
    held = [entry for entry in (*entries, *KNOWN_TO_ALL) if entry not in BASIC_SKILLS.values()]
    holdings = tuple(Holding(f"h{n}", entry, bool(slot_of(entry))) for n, entry in enumerate(held))
    return Sheet("", STATS | stats, holdings, affinities, kin=kin, basic_skills=basic), now or {}


class Dice(ScriptedDice):
    def __init__(self, rolls, chance, initiative):
        super().__init__({who: r if isinstance(r, list) else [r] for who, r in rolls.items()}, None, initiative)
        for sides, faces in (chance or {}).items():
            self.left[f"d{sides}", "anyone"] = list(faces)
        self.handfuls = {}

    def roll(self, count, sides, *, who, why):
        if why != "initiative":
            return super().roll(count, sides, who="anyone", why=why)
        self.handfuls[who] = f"{count}d{sides}"
        return tuple(self._next(why, who) for _ in range(count))


class Table:
    """Fighters go in the order given; Ana, Bo and Cy are the party.

    A command's script gives each fighter's successes (`ana=5`, or `ana=[5, 2]`), the faces of `chance` by die, and
    the `answers` to its questions by label. All of it must be used. It returns the sizes of the pools rolled.
    """

    def __init__(self, unnoticed=None, initiative=None, answers=(), **fighters):
        entrants = [
            Entrant(id, PARTY if id in HEROES else FOES, msgspec.structs.replace(sheet, name=id.title()), now)
            for id, (sheet, now) in fighters.items()
        ]
        in_order = {id: [9 - place] for place, id in enumerate(fighters)} if unnoticed is None else {}
        dice = Dice({}, None, in_order | (initiative or {}))
        self.battle, events = GAME.start(entrants, dice, Opening(unnoticed=unnoticed))
        self._reload(events)
        self._answer(dice, answers)
        self.initiative = dice.handfuls

    def _reload(self, events):
        saved = GAME.save(self.battle)
        self.battle = GAME.load(Saved(*msgspec.json.decode(msgspec.json.encode([saved.cast, saved.state]))))
        GAME.tell(self.battle, GAME.load_events(msgspec.to_builtins(events)), DM)

    def _apply(self, command, dice):
        command = GAME.read_command(msgspec.json.encode(command).decode())
        self._reload(GAME.apply(self.battle, command, DM, dice))

    def _answer(self, dice, answers):
        left, self.offered = list(answers), []
        while question := self.battle.question:
            assert left, f"nobody expected the question: {question.text}"
            answer, self.offered = left.pop(0), [choice.label for choice in question.choices]
            chosen = [choice.id for choice in question.choices if answer in (choice.id, choice.label)]
            assert chosen, f"{answer} is not among {self.offered}"
            self._apply(commands.Answer(question.fighter, chosen[0]), dice)
        assert not left, f"nobody asked for {left}"
        dice.check_used_up()

    def send(self, command, answers=(), chance=None, initiative=None, **rolls):
        dice = Dice(rolls, chance, initiative)
        self._apply(command, dice)
        self._answer(dice, answers)
        return {who: sizes if len(sizes) > 1 else sizes[0] for who, sizes in dice.sizes.items()}

    def ability(self, by, name):
        return next(a.id for a in abilities_of(self.battle, self.battle.fighters[by]) if a.action.name == name)

    def use(self, by, name, *at, planned=None, **script):
        planned = self.ability(by, planned) if planned else ""
        return self.send(commands.UseAbility(by, self.ability(by, name), at, planned=planned), **script)

    def refusal(self, by, name, *at):
        with pytest.raises(Refusal) as refused:
            self.use(by, name, *at)
        return refused.value.reason

    def charge(self, by, name):
        self.send(commands.Charge(by, self.ability(by, name)))

    def dismiss(self, by, status):
        self.send(commands.Dismiss(by, status))

    def unequip(self, by):
        self.send(commands.SwitchGear(by, ()))

    def end(self, **script):
        self.send(commands.EndTurn(self.battle.turn), **script)

    def turn_of(self, who):
        """Ends turns until this fighter's next one."""
        self.end()
        while self.battle.turn != who:
            self.end()

    def give(self, who, *statuses):
        for status in statuses:
            self.send(commands.AddStatus(who, status))

    def bonus(self, who, **amounts):
        for stat, amount in amounts.items():
            self.send(commands.AddBonus(who, stat, amount))

    def _seen(self, who):
        return next(seen for seen in GAME.view(self.battle, DM).order if seen.id == who)

    def hearts(self, *whose):
        return _one_or_all(self._seen(who).numbers.hearts for who in whose)

    def magic(self, *whose):
        return _one_or_all(self._seen(who).numbers.magic for who in whose)

    def stat(self, who, *stats):
        return _one_or_all(numbers.stat(self.battle, self.battle.fighters[who], stat) for stat in stats)

    def statuses(self, who):
        return {chip.key for chip in self._seen(who).chips if chip.kind == "status"}

    def present(self, who):
        return self._seen(who).present

    def equipped(self, who):
        return [self.battle.entry(ref).name for ref in self.battle.fighters[who].equipped]


def _one_or_all(values):
    values = tuple(values)
    return values if len(values) > 1 else values[0]


def duel(*entries, **more):
    """Ana, who has these, goes before a plain Orc."""
    return Table(ana=fighter(*entries, **more), orc=fighter())


def ambush(*entries, **more):
    """A plain Orc goes before Ana, who has these."""
    return Table(orc=fighter(), ana=fighter(*entries, **more))
