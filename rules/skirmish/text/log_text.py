"""Writes events as the log's sentences, with nothing from behind a veil."""

from collections.abc import Collection, Sequence
from typing import assert_never

from rules.adventures.phases import PhaseBegan
from rules.passages import Passage, ShownRoll
from rules.skirmish.battle import grid
from rules.skirmish.battle.events import (
    Attacked,
    DamageDealt,
    Described,
    EffortMade,
    Event,
    Happened,
    InitiativeRolled,
    Moved,
    PoolChanged,
    RoundBegan,
    StatusGained,
)
from rules.skirmish.battle.state import Battle
from rules.skirmish.engine.roster import PER_SPEED
from rules.skirmish.text.cues import cue_of
from rules.skirmish.text.fact_phrases import describe_fact
from rules.sums import Part, Sum
from rules.words import counted


def fighters_in(event: Event) -> set[str]:
    return {getattr(event, field, "") for field in ("fighter", "target", "other")}


class _LogWriter:
    def __init__(self, battle: Battle, hidden: Collection[str]) -> None:
        self.names = {id: fighter.name for id, fighter in battle.fighters.items()}
        self.hidden, self.script = hidden, battle.script

    def initiative(self, event: InitiativeRolled) -> Passage:
        rolls = [
            ShownRoll(self.names[id], (die,), total.total, False, explained=total)
            for id, die, speed in event.rolls
            if id not in self.hidden
            for total in [Sum.of([Part(die, "rolled"), Part(PER_SPEED * speed, "Speed")])]
        ]
        again = ((id, die) for id, die in event.ties if not set(self.hidden) & {id for id, _ in event.ties})
        rolls += [ShownRoll(f"{self.names[id]}, for a tie", (die,), die, False) for id, die in again]
        return Passage(f"Initiative: {', '.join(self.names[id] for id, _, _ in event.rolls)}.", rolls=rolls)

    def damage(self, event: DamageDealt) -> Passage:
        target, amount = self.names[event.target], event.damage.total
        text = f"{self.names[event.fighter]}'s {event.name} hits {target}"
        if event.weakness:
            text += f", striking a Weakness to {event.weakness}"
        if event.target in self.hidden:
            return Passage(f"{text}.", "hit")
        pool = event.pool.upper()
        told = Passage(f"{text}: {amount} {pool} ({event.left} left).", "hit", hearts=(event.target, -amount))
        if event.fighter not in self.hidden:
            told.rolls = [ShownRoll("Rolled", event.dice, sum(event.dice), False)]
            told.sums = [("Damage", event.damage)]
        return told

    def pool(self, event: PoolChanged) -> Passage:
        who, pool = self.names[event.fighter], event.pool.upper()
        verb, tone = ("regains", "heal") if event.amount > 0 else ("loses", "hit")
        if event.fighter in self.hidden:
            return Passage(f"{who} {verb} {pool}.", tone)
        text = f"{who} {verb} {abs(event.amount)} {pool} by {event.cause} ({event.left} left)."
        return Passage(text, tone, hearts=(event.fighter, event.amount))

    def tell(self, event: Event) -> Passage:
        who = self.names.get(getattr(event, "fighter", ""), "")
        is_open = getattr(event, "fighter", "") not in self.hidden
        match event:
            case InitiativeRolled():
                return self.initiative(event)
            case RoundBegan():
                return Passage(f"Round {event.round}" if event.round else "Surprise round", "round")
            case Moved(path=path):
                text = f"{who} {event.how} {counted(len(path) - 1, 'square')}, to {grid.square_name(path[-1])}."
                return Passage(text, notes=[" → ".join(map(grid.square_name, path))])
            case Described():
                return Passage(f"{who}: {event.text}", "flavor")
            case Attacked():
                rolled = f", and rolls {event.die}" if is_open else ""
                return Passage(f"{who} attacks {self.names[event.target]} with {event.name}{rolled}.", "quiet")
            case EffortMade():
                rolled = f", and rolls {event.die}" if event.die else ""
                terms = f", for {event.cost} {event.pool.upper()}{rolled}" if is_open else ""
                return Passage(f"{who} makes an Extra Effort: {event.name}{terms}.", "effect")
            case DamageDealt():
                return self.damage(event)
            case PoolChanged():
                return self.pool(event)
            case StatusGained():
                tone = "heal" if event.is_boon else "effect"
                return Passage(f"{who} gets {event.name} for {counted(event.turns, 'turn')}.", tone)
            case PhaseBegan():
                return event.told(self.script)
            case Happened():
                return describe_fact(event.fact, who, self.names.get(event.other, ""), event.words)
            case _:
                assert_never(event)


def tell(battle: Battle, events: Sequence[Event], hidden: Collection[str]) -> list[Passage]:
    passages = list(map(_LogWriter(battle, hidden).tell, events))
    for passage, event in zip(passages, events, strict=True):
        passage.cue = passage.cue or cue_of(battle, event, hidden)
    return passages
