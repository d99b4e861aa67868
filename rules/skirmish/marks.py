"""Changes to one fighter: pools, Boons, Conditions and shoves (S18, S19, S21)."""

from rules.skirmish import grid
from rules.skirmish.entries import Status
from rules.skirmish.events import Happened, Moved, PoolChanged, StatusGained
from rules.skirmish.state import Battle, Fighter, Held, Play


def forget_turns(battle: Battle, fighter: Fighter) -> None:
    battle.delays = [turn for turn in battle.delays if turn.fighter != fighter.id]


def set_pool(play: Play, fighter: Fighter, pool: str, points: int) -> None:
    """Silent, but for a defeat or a waking."""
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


def give(play: Play, fighter: Fighter, new: Held) -> None:
    """The longer duration stands. Ruling: either way it is now the most recent, and answers to its new giver."""
    name = new.status.name
    if any(drawback.name == name for drawback in play.battle.cast[fighter.id].drawbacks):
        return
    if old := fighter.held(name):
        fighter.statuses.remove(old)
        new = Held(old.status, old.turns, old.is_boon, new.giver) if old.turns > new.turns else new
    fighter.statuses.append(new)
    play.tell(StatusGained(fighter.id, name, new.turns, new.is_boon))


def inflict(play: Play, fighter: Fighter, status: Status, giver: Fighter, times: int = 1) -> None:
    give(play, fighter, Held(status, status.turns * times, giver=giver.id))


def remove(play: Play, fighter: Fighter, held: Held) -> None:
    fighter.statuses.remove(held)
    for turn in (*play.battle.turns, *play.battle.delays):
        if turn.fighter == fighter.id and held.status.name in turn.began_with:
            turn.began_with.remove(held.status.name)
    play.tell(Happened("status_ended", fighter.id, words=held.status.name))


def cleanse(play: Play, fighter: Fighter) -> None:
    for held in fighter.conditions:
        remove(play, fighter, held)


def shove(play: Play, fighter: Fighter, by: Fighter, squares: int) -> None:
    """Ruling: along the nearest row, column or diagonal, until anything is in the way. It does no harm."""
    dx, dy = fighter.at[0] - by.at[0], fighter.at[1] - by.at[1]
    way, far = 1 if squares > 0 else -1, grid.distance(fighter.at, by.at)
    if not (squares and far):
        return
    x, y = (way * ((d > 0) - (d < 0)) * (2 * abs(d) >= far) for d in (dx, dy))
    if path := list(grid.line(play.battle.rows, fighter.at, (x, y), abs(squares), play.battle.occupied())):
        play.tell(Moved(fighter.id, "is pushed" if squares > 0 else "is pulled", (fighter.at, *path)))
        fighter.at = path[-1]
