"""Changes one fighter's pools, Boons and Conditions, and plays shoves (S18, S19, S21)."""

from collections.abc import Collection
from itertools import count

from rules.skirmish.battle import grid
from rules.skirmish.battle.events import Happened, Moved, PoolChanged, StatusGained
from rules.skirmish.battle.state import Battle, Fighter, Held, Play
from rules.skirmish.content.entries import Status


def forget_turns(battle: Battle, fighter: Fighter) -> None:
    battle.delays = [turn for turn in battle.delays if turn.fighter != fighter.id]


def set_pool(play: Play, fighter: Fighter, pool: str, points: int) -> None:
    """Sets SP or WP, and tells the log only of a defeat or a waking."""
    was_conscious = fighter.conscious
    setattr(fighter, pool, max(0, min(points, play.battle.cast[fighter.id].most(pool))))
    if was_conscious and not fighter.conscious:
        fighter.statuses = []
        forget_turns(play.battle, fighter)
    if was_conscious != fighter.conscious:
        play.tell(Happened("woke" if fighter.conscious else "fell", fighter.id))


def change_pool(play: Play, fighter: Fighter, pool: str, amount: int, cause: str) -> None:
    now = getattr(fighter, pool)
    left = max(0, min(now + amount, play.battle.cast[fighter.id].most(pool)))
    if left != now:
        play.tell(PoolChanged(fighter.id, pool, left - now, left, cause))
        set_pool(play, fighter, pool, left)


def _alias_for(status: Status, taken: Collection[str]) -> str:
    if status.name not in taken:
        return ""
    return next(alias for n in count(2) if (alias := f"{status.name} ({n})") not in taken)


def give(play: Play, fighter: Fighter, new: Held) -> None:
    """Gives a fighter a status.

    If they have one like it, the longer duration stands. Ruling: either way it is now the most recent, and answers
    to its new giver.
    """
    drawbacks = play.battle.cast[fighter.id].drawbacks
    if any(drawback.is_like(new.status) for drawback in drawbacks):
        return
    if old := fighter.held_like(new.status):
        fighter.statuses.remove(old)
        is_boon = old.is_boon if old.turns > new.turns else new.is_boon
        new = Held(old.status, max(old.turns, new.turns), is_boon, new.giver, old.alias)
    else:
        new.alias = _alias_for(new.status, [each.name for each in drawbacks] + [h.name for h in fighter.statuses])
    fighter.statuses.append(new)
    play.tell(StatusGained(fighter.id, new.name, new.turns, new.is_boon))


def inflict(play: Play, fighter: Fighter, status: Status, giver: Fighter, times: int = 1) -> None:
    give(play, fighter, Held(status, status.turns * times, giver=giver.id))


def remove(play: Play, fighter: Fighter, held: Held) -> None:
    fighter.statuses.remove(held)
    for turn in (*play.battle.turns, *play.battle.delays):
        if turn.fighter == fighter.id and held.name in turn.began_with:
            turn.began_with.remove(held.name)
    play.tell(Happened("status_ended", fighter.id, words=held.name))


def cleanse(play: Play, fighter: Fighter) -> None:
    for held in fighter.conditions:
        remove(play, fighter, held)


def shove(play: Play, fighter: Fighter, by: Fighter, squares: int) -> None:
    """Pushes or pulls, without harm. Ruling: it goes along the nearest row, column or diagonal, until blocked."""
    dx, dy = fighter.at[0] - by.at[0], fighter.at[1] - by.at[1]
    way, far = 1 if squares > 0 else -1, grid.distance(fighter.at, by.at)
    if not (squares and far):
        return

    def step(offset: int) -> int:
        if 2 * abs(offset) < far:  # nearer to a straight line than to a diagonal
            return 0
        return way if offset > 0 else -way

    x, y = step(dx), step(dy)
    if path := list(grid.line(play.battle.rows, fighter.at, (x, y), abs(squares), play.battle.occupied())):
        play.tell(Moved(fighter.id, "is pushed" if squares > 0 else "is pulled", (fighter.at, *path)))
        fighter.at = path[-1]
