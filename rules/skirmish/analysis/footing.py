"""Chooses where the autopilot stands. It counts steps round walls, and not squares as the crow flies."""

from functools import cached_property, lru_cache

from rules.skirmish.analysis.worth import Worth
from rules.skirmish.battle import grid
from rules.skirmish.battle.grid import Square
from rules.skirmish.battle.state import Fighter
from rules.skirmish.engine import limits

FAR = 2000  # more steps than any map has squares


@lru_cache(maxsize=128)
def _steps_from(rows: tuple[str, ...], start: Square) -> dict[Square, int]:
    steps = {start: 0}
    for square, via in grid.paths(rows, start, FAR, ()).items():
        steps[square] = steps[via] + 1
    return steps


class Footing:
    def __init__(self, worth: Worth) -> None:
        self.worth, self.battle, self.me = worth, worth.battle, worth.me
        self.rows = tuple(self.battle.rows)

    def steps_from(self, start: Square) -> dict[Square, int]:
        return _steps_from(self.rows, start)

    def steps(self, one: Square, other: Square) -> int:
        return self.steps_from(one).get(other, FAR)

    @cached_property
    def walks(self) -> list[Square]:
        battle, me = self.battle, self.me
        return (
            [] if limits.why_not_move(battle, me) else limits.destinations(battle, me, limits.routes(battle, me))
        )

    @cached_property
    def rushes(self) -> list[Square]:
        battle, me = self.battle, self.me
        if limits.why_not_rush(battle, me):
            return []
        return limits.destinations(battle, me, limits.routes(battle, me, rushing=True))

    @cached_property
    def sprints(self) -> list[Square]:
        battle, me = self.battle, self.me
        if limits.why_not_sprint(battle, me):
            return []
        squares, blocked = limits.pace(battle, me) + limits.SPRINT, {each.at for each in self.worth.enemies}
        return limits.destinations(battle, me, grid.paths(self.rows, me.at, squares, blocked))

    def in_range(self, ends: list[Square], target: Fighter, squares: int) -> list[Square]:
        x, y = target.at
        near = (to for to in ends if abs(to[0] - x) <= squares >= abs(to[1] - y))
        return [to for to in near if grid.in_sight(self.rows, to, target.at)]

    @cached_property
    def _reaches(self) -> list[tuple[dict[Square, int], float, int, int]]:
        found = []
        for enemy in self.worth.enemies:
            might = self.worth.might(enemy)
            walking = might.pace + might.range
            found.append(
                (self.steps_from(enemy.at), might.punch, walking, walking + limits.SPRINT * bool(might.pace))
            )
        return found

    def danger(self, square: Square) -> float:
        """Returns the damage that could come to this square, less if only by a Sprint. Nearness breaks ties."""
        total = 0.0
        for steps, punch, walking, sprinting in self._reaches:
            away = steps.get(square, FAR)
            total += (punch if away <= walking else 0.7 * punch if away <= sprinting else 0) + 0.1 / away
        return total

    def safest(self, ends: list[Square]) -> Square:
        return min(ends, key=self.danger)

    def nearest(self, ends: list[Square], goal: Square) -> Square | None:
        """Returns the end that is fewest steps from the goal, if that is fewer than now."""
        steps = self.steps_from(goal)
        nearer = (to for to in ends if steps.get(to, FAR) < steps.get(self.me.at, FAR))
        return min(nearer, key=steps.__getitem__, default=None)

    def toward(self, target: Fighter, squares: int) -> Square | None:
        """Returns the safest end of a move that has the target in range, or else one that comes nearer."""
        spots = self.in_range(self.walks, target, squares)
        return self.safest(spots) if spots else self.nearest(self.walks, target.at)

    def post(self, targets: list[Fighter], squares: int) -> Square | None:
        """Returns the nearest free square that has one of them in range, however many moves away."""
        taken, blocked = self.battle.occupied(), {each.at for each in self.worth.enemies}
        free = [square for square in grid.paths(self.rows, self.me.at, FAR, blocked) if square not in taken]
        spots = (each for target in targets for each in self.in_range(free, target, squares)[:1])
        return min(spots, key=free.index, default=None)

    def between(self, ends: list[Square], ward: Fighter, enemy: Fighter) -> Square:
        """Returns the end that best bars the enemy's way to the ward, close in front of the ward."""
        near, far = self.steps_from(ward.at), self.steps_from(enemy.at)
        return min(ends, key=lambda to: 2 * (near.get(to, FAR) + far.get(to, FAR)) + abs(near.get(to, FAR) - 2))
