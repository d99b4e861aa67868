"""Works out the chance of winning a roll, where no damage is in question: a contest, or a reroll."""

from collections.abc import Collection
from math import prod

from msgspec import structs

from rules import odds
from rules.zurpg.analysis.odds.forecast import Forecast
from rules.zurpg.battle.state import Battle
from rules.zurpg.battle.tasks import Fire, Moment, Proceed, Use
from rules.zurpg.engine import rolling


def contest_chance(battle: Battle, use: Use, hidden: Collection[str]) -> float | None:
    """Returns the chance that one roll beats everyone's, or enough of several beat one's (K3, K4, K9)."""
    forecasts = [Forecast(battle, use, battle.fighters[id], hidden) for id in use.targets]
    if use.action.contest != "all" or not forecasts or {use.user, *use.targets} & set(hidden):
        return None
    if len(use.action.rolls) > 1:
        first, swings = forecasts[0], []
        for swing in range(len(use.action.rolls)):
            first.use.swing = swing
            swings.append(odds.wins(*first.rollers()))
        return None if forecasts[1:] else odds.at_least(swings, use.action.wins_needed or 1)
    pairs = [(pair := each.rollers(), odds.wins(*pair)) for each in forecasts]
    return sum(
        chance
        * prod(odds.below(other, mine) + odds.exactly(other, mine) * rolloff for (_, other), rolloff in pairs)
        for mine, chance in enumerate(odds.results(pairs[0][0][0]))
    )


def reroll_chance(battle: Battle, hidden: Collection[str]) -> float | None:
    """Returns the chance that the reroll on offer wins the roll, if nobody answers it with another."""
    task = battle.agenda[-1]
    where = battle.moments[task.frame.moment or 0] if isinstance(task, Fire) else task
    if not isinstance(where, Moment | Proceed) or where.use is None or where.contest is None:
        return None
    use = battle.uses[where.use]
    contest = use.contests[where.contest]
    if {use.user, contest.defender} & set(hidden) or use.carried is not None:
        return None
    forecast = Forecast(battle, use, battle.fighters[contest.defender], hidden)
    forecast.contest = structs.replace(contest)
    attack, defence = forecast.rollers()
    rolloff = odds.wins(attack, defence)
    if rolling.loser_of(use, contest) == use.user:
        return odds.beats(attack, contest.defence, rolloff)
    return odds.beats(defence, contest.attack, 1 - rolloff)
