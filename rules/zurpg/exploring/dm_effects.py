"""Applies what the DM makes happen outside battle: a trap, a spring, a curse, a revival (X7)."""

from collections.abc import Sequence

from rules.camp import Outcome
from rules.dice import Dice
from rules.game import Entrant
from rules.passages import Passage
from rules.record import Record
from rules.refusal import Refusal
from rules.zurpg import language
from rules.zurpg.battle.tasks import Apply, Frame
from rules.zurpg.engine import statuses, vitals
from rules.zurpg.exploring.room import Room
from rules.zurpg.language.terms import Stat


class DmEffect(Record):
    cause: str
    hearts: int = 0  # below 0 is damage; above 0 also revives
    magic: int = 0
    meets_armor: bool = False
    status: str = ""
    bonus: tuple[Stat, int] | None = None
    cleanses: bool = False


def _befall(travellers: Sequence[Entrant], who: Sequence[str], wanted: DmEffect, dice: Dice) -> Room:
    room = Room(travellers, dice)
    for fighter in [fighter for fighter in room.travellers if fighter.id in who]:
        effects: list[language.Effect] = []
        if wanted.cleanses:
            for held in list(fighter.statuses):
                statuses.remove(room.play, fighter, held.key)
            statuses.remove_bonuses(room.play, fighter, lambda gained: True)
        if wanted.hearts > 0 and not fighter.alive:
            vitals.revive(room.play, fighter, wanted.hearts)
        elif wanted.hearts:
            hurt = language.Damage(-wanted.hearts, neutral=not wanted.meets_armor) if wanted.hearts < 0 else None
            effects.append(hurt or language.Heal(hearts=wanted.hearts))
        if wanted.magic:
            effects.append(
                language.Heal(magic=wanted.magic) if wanted.magic > 0 else language.Drain(-wanted.magic)
            )
        effects += [language.Give(wanted.status)] if wanted.status else []
        effects += [language.Bonus(*wanted.bonus)] if wanted.bonus else []
        # Named as a hook, so that nothing which enlarges the fighter's own abilities enlarges this.
        room.play.then(Apply(tuple(effects), Frame(fighter.id, fighter.id, wanted.cause, hook="fate")))
        room.run()
    return room


def harm(travellers: Sequence[Entrant], who: str, cause: str, amount: int, dice: Dice) -> Outcome:
    """Ruling: the harm of a failed trial is Neutral Damage."""
    return _befall(travellers, [who], DmEffect(cause, hearts=-amount), dice).outcome(cause)


def apply_dm_effect(travellers: Sequence[Entrant], who: Sequence[str], wanted: DmEffect, dice: Dice) -> Outcome:
    room = _befall(travellers, who, wanted, dice)
    if not room.play.events:
        raise Refusal("That changes nothing.")
    return room.outcome(wanted.cause, first=Passage(f"By the DM's word: {wanted.cause}.", "overruled"))
