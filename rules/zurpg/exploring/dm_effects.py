"""What the DM makes happen outside battle: a trap, a spring, a curse, a revival (X7)."""

from collections.abc import Sequence

from rules.camp import Outcome
from rules.dice import Dice
from rules.game import Entrant, Passage
from rules.record import Record
from rules.refusal import Refusal
from rules.zurpg import language
from rules.zurpg.battle.tasks import Apply, Frame
from rules.zurpg.engine import statuses, vitals
from rules.zurpg.exploring.room import Room
from rules.zurpg.language.terms import Stat


class Fate(Record):
    cause: str
    hearts: int = 0  # below 0 is damage; above 0 also revives
    magic: int = 0
    meets_armor: bool = False
    status: str = ""
    bonus: tuple[Stat, int] | None = None
    cleanses: bool = False


def befall(travellers: Sequence[Entrant], who: Sequence[str], fate: Fate, dice: Dice) -> Outcome:
    room = Room(travellers, dice)
    for fighter in [fighter for fighter in room.travellers if fighter.id in who]:
        effects: list[language.Effect] = []
        if fate.cleanses:
            for held in list(fighter.statuses):
                statuses.remove(room.play, fighter, held.key)
            statuses.remove_bonuses(room.play, fighter, lambda gained: True)
        if fate.hearts > 0 and not fighter.alive:
            vitals.revive(room.play, fighter, fate.hearts)
        elif fate.hearts:
            hurt = language.Damage(-fate.hearts, neutral=not fate.meets_armor) if fate.hearts < 0 else None
            effects.append(hurt or language.Heal(hearts=fate.hearts))
        if fate.magic:
            effects.append(language.Heal(magic=fate.magic) if fate.magic > 0 else language.Drain(-fate.magic))
        effects += [language.Give(fate.status)] if fate.status else []
        effects += [language.Bonus(*fate.bonus)] if fate.bonus else []
        # Named as a hook, so that nothing which enlarges the fighter's own abilities enlarges this.
        room.play.then(Apply(tuple(effects), Frame(fighter.id, fighter.id, fate.cause, hook="fate")))
        room.run()
    if not room.play.events:
        raise Refusal("That changes nothing.")
    return room.outcome(fate.cause, first=Passage(f"By the DM's word: {fate.cause}.", "overruled"))
