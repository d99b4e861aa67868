"""Does to a battle what its phases say (V9). `rules.adventures.phases` says which are due."""

from collections.abc import Sequence

from msgspec import structs

from rules.adventures.phases import Director, PhaseBegan
from rules.game import Entrant
from rules.zurpg.battle.state import Battle, Gained, Held
from rules.zurpg.battle.tasks import Frame, Pass
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine import numbers, roster, statuses, vitals
from rules.zurpg.engine.play_context import Play

_AFTER_A_LULL = ("initiative", "next_turn", "end_turn", "standings", "check")


def is_a_lull(battle: Battle) -> bool:
    """Says whether a phase may begin: no action is under way, nor any question or reaction that it led to."""
    if not battle.agenda:
        return True
    upcoming = battle.agenda[-1]
    is_time_passing = isinstance(upcoming, Pass) and upcoming.what in _AFTER_A_LULL
    return is_time_passing and all(isinstance(task, Pass) for task in battle.agenda)


def _hand_over_place(battle: Battle, old: str, new: str) -> None:
    """Gives one fighter another's place in the order, with its turn and the durations that end there (T5)."""
    battle.order = [new if id == old else id for id in battle.order if id != new]
    battle.to_come = [new if id == old else id for id in battle.to_come]
    if battle.turn == old:
        battle.turn = new
    battle.agenda = [
        structs.replace(task, fighter=new, unless_beyond=None)
        if isinstance(task, Pass) and task.fighter == old
        else task
        for task in battle.agenda
    ]
    lasting: list[Held | Gained] = [battle.field] if battle.field else []
    for fighter in battle.fighters.values():
        lasting += [*fighter.statuses, *fighter.bonuses]
    for each in lasting:
        if each.until and each.until.place == old:
            each.until = structs.replace(each.until, place=new)


class Phases(Director):
    battle: Battle

    def __init__(self, play: Play) -> None:
        super().__init__(play.battle)
        self.play = play

    def share_left(self, id: str) -> float:
        fighter = self.battle.fighters[id]
        return fighter.hearts / max(1, fighter.hearts, numbers.max_hearts(self.battle, fighter))

    def announce(self, event: PhaseBegan) -> None:
        self.play.events.append(event)

    def turn_into(self, id: str, form: Entrant) -> None:
        """Ruling: the new form keeps only what the old one had stolen, and starts as a latecomer does."""
        battle, old = self.battle, self.battle.fighters[id]
        if form.sheet.name == old.name:  # and so is not numbered
            battle.cast[form.id] = form.sheet
        (new,) = roster.enter(self.play, [form])
        new.initiative, new.loot = old.initiative, old.loot
        self.play.tell("became", new, old)
        old.hearts, old.present, old.loot = 0, False, []
        old.equipped = [ref for ref in old.equipped if ref not in new.loot]
        vitals.clear_gains(self.play, old)
        _hand_over_place(battle, old.id, new.id)

    def add(self, entrants: Sequence[Entrant], left_out: int) -> None:
        if entrants:
            roster.join(self.play, list(entrants))
        if left_out:
            self.play.tell("crowded_out", name=str(left_out))

    def give(self, id: str, status: str) -> None:
        statuses.give(self.play, Frame(id, id, COMMON[status].name), self.battle.fighters[id], status)

    def set_field(self, key: str) -> None:
        statuses.set_field(self.play, Held(key, until=statuses.until(self.battle, COMMON[key].lasts)))
