"""Events in words, for the log."""

from collections.abc import Sequence
from typing import assert_never

from rules.game import NOBODY, PARTY, Passage, ShownRoll
from rules.words import counted, listed
from rules.zurpg import events as e
from rules.zurpg.describe import hearts_and_magic
from rules.zurpg.state import Battle


def tell(battle: Battle, events: Sequence[e.Event]) -> list[Passage]:
    names = {fighter.id: fighter.name for fighter in battle.fighters.values()}
    passages: list[Passage] = []
    before: e.Event | None = None
    for event in events:
        passage = _passage(event, names)
        if isinstance(event, e.DamageDealt) and isinstance(before, e.AttackResolved):
            # A hit and its damage are one sentence.
            passage.text = f"{passages[-1].text[:-1]}: {event.damage.total} damage ({_left(event)})."
            passage.rolls = passages.pop().rolls
        passages.append(passage)
        before = event
    return passages


def verdict(winner: str) -> str:
    return {PARTY: "The party wins!", NOBODY: "Nobody wins."}.get(winner, f"The {winner} win.")


def _left(event: e.DamageDealt) -> str:
    return f"{counted(event.hearts_left, 'Heart')} left"


def _passage(event: e.Event, names: dict[str, str]) -> Passage:
    match event:
        case e.InitiativeRolled():
            rolls = [
                ShownRoll(
                    f"{names[roll.fighter]}, {roll.dice}{' to break a tie' if roll.breaks_tie else ''}",
                    roll.faces,
                    sum(roll.faces),
                    counts_successes=False,
                )
                for roll in event.rolls
            ]
            return Passage(f"Initiative: {', '.join(names[id] for id in event.order)}.", rolls=rolls)
        case e.RoundStarted():
            return Passage(f"Round {event.round}", "round")
        case e.TurnStarted():
            return Passage(f"{names[event.fighter]}'s {'Bonus Turn' if event.bonus else 'turn'}.", "turn")
        case e.AbilityUsed():
            on = (
                "" if event.targets == (event.fighter,) else f" on {listed(map(names.__getitem__, event.targets))}"
            )
            cost = f", for {event.magic} Magic" if event.magic else ""
            return Passage(f"{names[event.fighter]} uses {event.ability}{on}{cost}.")
        case e.AttackResolved():
            hit = event.attack > event.defence
            rolls = [
                ShownRoll(
                    names[roll.fighter] + (", rolloff" if roll.rolloff else ""),
                    roll.pool.faces,
                    roll.pool.successes,
                    pool=roll.size,
                )
                for roll in event.rolls
            ]
            return Passage(
                f"{names[event.attacker]}'s {event.ability} {'hits' if hit else 'misses'} "
                f"{names[event.defender]}, {event.attack} vs {event.defence}.",
                "hit" if hit else "miss",
                rolls,
            )
        case e.DamageDealt():
            return Passage(
                f"{names[event.fighter]} takes {event.damage.total} damage ({_left(event)}).",
                "hit",
                sums=[("Damage", event.damage)],
                hearts=(event.fighter, -event.damage.total),
            )
        case e.Recovered():
            gained = hearts_and_magic(event.hearts, event.magic) or "nothing"
            hearts = (event.fighter, event.hearts) if event.hearts else None
            return Passage(f"{names[event.fighter]} recovers {gained}.", "heal", hearts=hearts)
        case e.Siphoned():
            taken = hearts_and_magic(event.hearts, event.magic) or "nothing"
            hearts = (event.fighter, -event.hearts) if event.hearts else None
            return Passage(f"{names[event.by]} siphons {taken} from {names[event.fighter]}.", "hit", hearts=hearts)
        case e.Died():
            return Passage(f"{names[event.fighter]} falls.", "death")
        case e.Revived():
            text = f"{names[event.fighter]} returns with {counted(event.hearts, 'Heart')}."
            return Passage(text, "heal", hearts=(event.fighter, event.hearts))
        case e.BattleEnded():
            return Passage("The DM ends the battle." if event.by_dm else verdict(event.winner), "round")
        case _:
            assert_never(event)
