"""Does to an encounter what its phases say (V9). `rules.adventures.phases` says which are due."""

from collections.abc import Sequence

from rules.adventures.phases import Director, PhaseBegan
from rules.game import Entrant
from rules.skirmish.battle import grid
from rules.skirmish.battle.events import Happened
from rules.skirmish.battle.state import Battle, Held, Play
from rules.skirmish.content.entries import FLOOR, FOE_START, PARTY_START
from rules.skirmish.content.known_statuses import known_statuses
from rules.skirmish.engine import roster, statuses
from rules.skirmish.sheets.sheet import POOLS


class Phases(Director):
    battle: Battle

    def __init__(self, play: Play) -> None:
        super().__init__(play.battle)
        self.play = play

    def share_left(self, id: str) -> float:
        """Ruling: a fighter's share is the lower of its two pools' shares."""
        fighter, sheet = self.battle.fighters[id], self.battle.cast[id]
        return min(int(getattr(fighter, pool)) / sheet.most(pool) for pool in POOLS)

    def announce(self, event: PhaseBegan) -> None:
        self.play.tell(event)

    def room(self) -> int:
        floor = grid.marked(self.battle.rows, FLOOR + PARTY_START + FOE_START)
        return min(super().room(), len(set(floor) - self.battle.occupied()))

    def turn_into(self, id: str, form: Entrant) -> None:
        battle, old = self.battle, self.battle.fighters[id]
        name = old.name if form.sheet.name == old.name else roster.free_name(battle, form.sheet.name)
        new = roster.stand(battle, form, form.id, name, old.at)
        new.initiative = old.initiative
        old.sp, old.wp, old.present, old.statuses = 0, 0, False, []
        statuses.forget_turns(battle, old)
        battle.order[battle.order.index(id)] = new.id
        battle.ambushers = [new.id if each == id else each for each in battle.ambushers]
        for turn in battle.turns:
            if turn.fighter == id:
                turn.fighter, turn.began_with = new.id, []
        self.play.tell(Happened("became", new.id, id))

    def add(self, entrants: Sequence[Entrant], left_out: int) -> None:
        if entrants:
            roster.join(self.play, entrants)
        if left_out:
            self.play.tell(Happened("crowded_out", words=str(left_out)))

    def give(self, id: str, status: str) -> None:
        known = known_statuses()[status]
        statuses.give(self.play, self.battle.fighters[id], Held(known.status, known.status.turns, known.is_boon))


def begin_due(play: Play) -> None:
    """Begins the phases that are due, unless an attack waits for an answer."""
    if play.battle.course and not play.battle.strike:
        Phases(play).begin_due()
