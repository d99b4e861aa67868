"""Gathers those who are together in one room, and works out what a moment of play leaves on them."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import msgspec
from msgspec import structs

from rules.camp import Outcome
from rules.dice import Dice, RandomDice
from rules.game import Aftermath, Entrant, Viewer
from rules.passages import Passage
from rules.zurpg.battle.events import BonusGained, Happened
from rules.zurpg.battle.state import Battle, Fighter, Held
from rules.zurpg.battle.tasks import Question
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine import numbers, roster, task_runner
from rules.zurpg.engine.play_context import Play
from rules.zurpg.language.terms import Stat
from rules.zurpg.outcome import carried_effects
from rules.zurpg.outcome.aftermath import aftermath_of
from rules.zurpg.outcome.carried_effects import CarriedEffect, StoredCondition
from rules.zurpg.text import log_text

_MAXIMUMS: tuple[Stat, ...] = ("hearts", "magic")


class Room:
    """Holds the travellers in a battle without turns, made afresh for each thing that is done.

    `ends` picks carried effects to leave out.
    """

    def __init__(
        self, travellers: Sequence[Entrant], dice: Dice, ends: Callable[[str, CarriedEffect], bool] | None = None
    ) -> None:
        self.battle = Battle(phase="exploring")
        self.play = Play(self.battle, dice)
        self.confiding: frozenset[str] = frozenset()  # whose player alone, with the DM, is told of this
        self.fingerprint = ""  # of the entry that is being used
        self.travellers = roster.place(self.battle, travellers)
        self.conditions = {each.id: carried_effects.read(each.condition) for each in travellers}
        everything = [(f, piece) for f in self.travellers for piece in self.conditions[f.id].lingering]
        self.cast = max((piece.cast for _, piece in everything), default=0) + 1
        self.pieces = [(f, piece) for f, piece in everything if not (ends and ends(f.id, piece))]
        carried_effects.put_in_play(self.play, self.pieces)
        self._rerolls = {fighter.id: fighter.temporary_points for fighter in self.travellers}
        for condition in self.conditions.values():
            for period, counts in condition.counts.items():
                self.battle.counts.setdefault(period, {}).update(counts)

    def run(self, answers: Sequence[str] = (), *, asks: bool = False) -> Question | None:
        """Plays out what is pending. With `asks`, it stops at the first choice that has no answer."""
        given = list(answers)
        task_runner.run(self.play)
        while question := self.battle.question:
            if question.kind == "choice" and given and given[0] in (choice.id for choice in question.choices):
                self.play.answer = given.pop(0)
            elif question.kind == "choice" and asks:
                return question
            else:  # Ruling: outside battle, an optional ability is used only to stay alive.
                is_dire = any("lethal" in moment.tags for moment in self.battle.moments)
                self.play.answer = question.eager if is_dire else question.safe
            task_runner.run(self.play)
        return None

    def _piece(self, held: Held, caster: str, ability: str, is_field: bool = False) -> CarriedEffect:
        entry = self.battle.entry(held.ref) if held.ref else None
        status = structs.replace(held, stacks=1, secret=bool(self.confiding) and not is_field)
        return CarriedEffect(caster, self.cast, ability, status, entry, is_field)

    def _new_pieces(self, fighter: Fighter, caster: str, ability: str) -> Iterator[CarriedEffect]:
        battle = self.battle
        for event in self.play.events:
            if isinstance(event, BonusGained) and event.fighter == fighter.id:
                alike = (b for b in reversed(fighter.bonuses) if (b.stat, b.source) == (event.stat, event.source))
                if gained := next(alike, None):
                    yield CarriedEffect(
                        caster, self.cast, ability, bonus=structs.replace(gained, amount=event.amount)
                    )
            elif isinstance(event, Happened) and (event.fact, event.fighter) == ("status_gained", fighter.id):
                named = [held for held in fighter.statuses if battle.status(held).name == event.name]
                own = [held for held in named if battle.fingerprint(held.ref) == self.fingerprint]
                yield from (self._piece(held, caster, ability) for held in own or named)
            elif isinstance(event, Happened) and (event.fact, fighter.id) == ("field_began", caster):
                yield from (self._piece(held, caster, ability, is_field=True) for held in [battle.field] if held)
        if (rerolls := fighter.temporary_points - self._rerolls[fighter.id]) > 0:
            yield CarriedEffect(caster, self.cast, ability, rerolls=rerolls)

    def _still_holds(self, fighter: Fighter, piece: CarriedEffect, all_of_them: list[CarriedEffect]) -> bool:
        if piece.is_field:
            return bool(self.battle.field and piece.status and self.battle.field.key == piece.status.key)
        if piece.status:
            rules = piece.entry.statuses[piece.status.own_key] if piece.entry else COMMON[piece.status.key]
            return any(self.battle.status(held) == rules for held in fighter.statuses)
        if bonus := piece.bonus:  # else it was cleansed, or a newer one took its place
            now, once = (
                sum(each.amount for each in bonuses if (each.stat, each.source) == (bonus.stat, bonus.source))
                for bonuses in (fighter.bonuses, [each.bonus for each in all_of_them if each.bonus])
            )
            return now == once
        return fighter.alive

    def _left_on(self, fighter: Fighter, caster: str, ability: str) -> Aftermath:
        battle, left = self.battle, aftermath_of(self.battle, fighter)
        old = [piece for bearer, piece in self.pieces if bearer is fighter]
        new = [
            structs.replace(p, fingerprint=self.fingerprint) for p in self._new_pieces(fighter, caster, ability)
        ]
        moved = {s: numbers.stat(battle, fighter, s) - battle.cast[fighter.id].sum(s).total for s in _MAXIMUMS}
        owners = (f"{fighter.id}:", f"side {fighter.side}:")
        counts = {p: {k: n for k, n in each.items() if k.startswith(owners)} for p, each in battle.counts.items()}
        condition = StoredCondition(
            **left.condition,
            beyond={stat: amount for stat, amount in moved.items() if amount},
            lingering=[piece for piece in old if self._still_holds(fighter, piece, old + new)] + new,
            counts={period: each for period, each in counts.items() if each},
            sneaked=self.conditions[fighter.id].sneaked if fighter.alive else 0,
        )
        return structs.replace(left, condition=msgspec.json.decode(msgspec.json.encode(condition)))

    def outcome(
        self,
        ability: str,
        caster: str = "",
        first: Passage | None = None,
        first_to_dm: Passage | None = None,
        succeeded: bool | None = None,
    ) -> Outcome:
        """Plays out what is pending, and returns the outcome.

        `first` is told before whatever the engine has played; the DM may be told another.
        """
        self.run()
        everyone = frozenset(self.battle.fighters)
        told, told_to_dm = (
            [
                *filter(None, [opening]),
                *log_text.tell(self.battle, self.play.events, Viewer(for_dm, everyone, self.confiding)),
            ]
            for opening, for_dm in ((first, False), (first_to_dm or first, True))
        )
        return Outcome(told, told_to_dm, [self._left_on(f, caster, ability) for f in self.travellers], succeeded)


def room_for_reading(travellers: Sequence[Entrant]) -> Room:
    """Makes a room that is only to be read from. Setting one up rolls nothing."""
    return Room(travellers, RandomDice(Random(0)))
