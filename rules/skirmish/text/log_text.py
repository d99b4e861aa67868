"""Events as the log's sentences, with nothing from behind a veil."""

from collections.abc import Collection, Sequence

from rules.game import Passage, ShownRoll, verdict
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
from rules.skirmish.engine.turns import PER_SPEED
from rules.sums import Part, Sum
from rules.words import counted

# Each fact's tone and words.
FACTS = {
    "turn": ("turn", "{who}'s turn."),
    "goes_on": ("turn", "{who}'s turn goes on."),
    "delays": ("effect", "{who} delays, until: {words}"),
    "interrupts": ("effect", "{who} acts now, on the trigger: {words}"),
    "delay_lost": ("quiet", "{who}'s delayed turn is lost."),
    "avoided": ("miss", "{who} avoids {other}'s {words}."),
    "boosts": ("heal", "{who} uses the Boost of {words} on {other}."),
    "uses": ("effect", "{who} uses {words} on {other}."),
    "rouses": ("heal", "{who} rouses {other}."),
    "status_ended": ("quiet", "{words} ends for {who}."),
    "fell": ("death", "{who} falls unconscious."),
    "woke": ("heal", "{who} comes round."),
    "joins": ("effect", "{who} joins the encounter, at {words}."),
    "denied": ("overruled", "The DM rules that {who}'s trigger has not happened."),
    "pools_set": ("overruled", "The DM sets {who}'s pools."),
    "status_set": ("overruled", "The DM changes {who}'s Boons and Conditions."),
    "put": ("overruled", "The DM puts {who} at {words}."),
    "walls": ("overruled", "The DM changes the walls on {words}."),
    "improvised": ("overruled", "The DM improvises an attack for {who}."),
    "taken_out": ("overruled", "The DM takes {who} out of the encounter."),
    "brought_back": ("overruled", "The DM brings {who} back."),
    "side": ("overruled", "The DM puts {who} on the side of the {words}."),
    "reordered": ("overruled", "The DM moves {who} in the order."),
    "veiled": ("overruled", "The DM veils {who}."),
    "unveiled": ("overruled", "The DM unveils {who}."),
    "cancelled": ("overruled", "The DM cancels the attack."),
    "skipped": ("overruled", "The DM ends {who}'s turn."),
    "told_at_end": ("overruled", "The DM will have this encounter told at its end."),
    "told_now": ("overruled", "The DM asks for each action to be described."),
    "called_off": ("overruled", "The DM ends the encounter."),
    "befalls": ("overruled", "By the DM's word: {words}."),
}


def fighters_in(event: Event) -> set[str]:
    return {getattr(event, field, "") for field in ("fighter", "target", "other")}


class _LogWriter:
    def __init__(self, battle: Battle, hidden: Collection[str]) -> None:
        self.names = {id: fighter.name for id, fighter in battle.fighters.items()}
        self.hidden = hidden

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
        text += f", striking a Weakness to {event.weakness}" * bool(event.weakness)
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
                rolled = f", and rolls {event.die}" * is_open
                return Passage(f"{who} attacks {self.names[event.target]} with {event.name}{rolled}.", "quiet")
            case EffortMade():
                terms = f", for {event.cost} {event.pool.upper()}" + f", and rolls {event.die}" * bool(event.die)
                return Passage(f"{who} makes an Extra Effort: {event.name}{terms * is_open}.", "effect")
            case DamageDealt():
                return self.damage(event)
            case PoolChanged():
                return self.pool(event)
            case StatusGained():
                tone = "heal" if event.is_boon else "effect"
                return Passage(f"{who} gets {event.name} for {counted(event.turns, 'turn')}.", tone)
            case Happened(fact="ended"):
                return Passage(verdict(event.words), "round")
            case Happened():
                tone, words = FACTS[event.fact]
                return Passage(
                    words.format(who=who, other=self.names.get(event.other, ""), words=event.words), tone
                )


def tell(battle: Battle, events: Sequence[Event], hidden: Collection[str]) -> list[Passage]:
    return list(map(_LogWriter(battle, hidden).tell, events))
