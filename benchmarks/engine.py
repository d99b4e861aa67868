"""python -m benchmarks.engine [--quick] [--json]: the engine against its yardsticks, side by side in one run."""

import argparse
import json
from functools import partial
from itertools import product
from random import Random
from statistics import median
from time import process_time

import d20
import icepool

from benchmarks import balance
from benchmarks.balance import GAMES
from rules import odds
from rules.adventures.checking.checker import check
from rules.dice import QuickDice
from rules.game import FOES, PARTY, Entrant, Opening, Viewer
from rules.simulation import Matchup, fight
from rules.skirmish import SKIRMISH
from rules.skirmish.analysis import autopilot as skirmish_autopilot
from rules.zurpg import ZURPG
from rules.zurpg.analysis.autopilot.choosing import Chooser, choose
from rules.zurpg.sheets.sheet import enemy_sheet
from tests.rules.adventures.dungeons import wings

POOLS = list(product(range(5, 61, 5), repeat=2))
WINGS = [(16, 0), (1, 1), (15, 0), (15, 0, 1)]  # where the keys lie


def hardest_hit(battle):
    """The yardstick: the attack and target with the most expected damage, and nothing else."""
    if battle.question:
        return choose(battle)
    user = battle.fighters[battle.turn or ""]
    chooser = Chooser(battle, user, ())
    attacks = chooser.attacks([plan for plan in chooser.affordable() if plan.swings], for_damage_alone=True)
    best = next(chooser.legal(attacks), None)
    return chooser.use(best[1].ability, best[2], is_last=True) if best else chooser.anything_called_for()


GREEDY = {ZURPG: hardest_hit, SKIRMISH: partial(skirmish_autopilot.choose, for_damage_alone=True)}


def content(game, kind):
    return list(balance.content(game, kind).values())


def timed(work):
    start = process_time()
    result = work()
    return process_time() - start, result


def odds_vs_icepool():
    """Both start with empty caches, and both keep what they have worked out for one pool."""

    def theirs():
        die = icepool.Die({0: 4, 1: 5, 2: 1})
        sums = {size: size @ die for size in range(5, 61, 5)}
        margins = [(sums[attack] - sums[defence]).reroll([0], depth="inf") for attack, defence in POOLS]
        return [float(margin.probability(">", 0)) for margin in margins]

    def ours():
        for each in vars(odds).values():
            getattr(each, "cache_clear", lambda: None)()
        return [odds.hit_chance(*pools) for pools in POOLS]

    slow, expected = timed(theirs)
    runs = [timed(ours) for _ in range(5)]
    error = max(abs(a - b) for a, b in zip(runs[0][1], expected, strict=True))
    if error > 1e-9:
        raise SystemExit(f"hit_chance differs from icepool by {error:g}")
    return slow / median(time for time, _ in runs), error


class Recorded(QuickDice):
    def __init__(self, source):
        super().__init__(source)
        self.thrown = []

    def roll(self, count, sides, *, who, why):
        self.thrown.append(f"{count}d{sides}")
        return super().roll(count, sides, who=who, why=why)

    def pool(self, size, *, who, why):
        self.thrown.append(f"{size}d10")
        return super().pool(size, who=who, why=why)


def four_against_four(count):
    chance, heroes = Random(1), list(map(GAMES[ZURPG].content.hero_sheet, content(ZURPG, "hero")))
    foes = [enemy_sheet(each) for each in content(ZURPG, "enemy") if not each.boss]
    for _ in range(count):
        party = [Entrant(f"c{n}", PARTY, sheet) for n, sheet in enumerate(chance.sample(heroes, 4))]
        yield Matchup(GAMES[ZURPG], party + [Entrant("", FOES, sheet) for sheet in chance.sample(foes, 4)])


def battle_vs_d20(matchups, each):
    """As the test bench plays them: each matchup many times. No battle is timed twice, and none is left out."""
    ours = theirs = rolls = 0
    for number, matchup in enumerate(four_against_four(matchups)):
        dice = [Recorded(Random(number * 1000 + seed)) for seed in range(each)]
        ours += timed(lambda: [fight(GAMES[ZURPG], matchup, one) for one in dice])[0]  # noqa: B023
        thrown = [text for one in dice for text in one.thrown]
        theirs += timed(lambda: [d20.roll(text) for text in thrown])[0]  # noqa: B023
        rolls += len(thrown)
    return ours / theirs, rolls / (matchups * each)


def at_random(game, chance):
    def choose(battle):
        options = game.options(battle, game.waiting_for(battle).fighter, Viewer(dm=True))
        return chance.choice(chance.choice([option for option in options if option.aims]).aims).command

    return choose


def win_rate(key, rival, battles):
    """Mirror matches of ready-made heroes. The autopilot takes each side in turn, and a draw is no win."""
    game, maps, wins = GAMES[key], content(key, "map"), 0
    heroes = list(map(game.content.hero_sheet, content(key, "hero")))
    for seed in range(battles):
        chance, ours = Random(seed // 2), (PARTY, FOES)[seed % 2]
        team = chance.sample(heroes, 4)
        entrants = [Entrant(f"{side}{n}", side, sheet) for side in (PARTY, FOES) for n, sheet in enumerate(team)]
        other = GREEDY[key] if rival == "greedy" else at_random(game, chance)

        def choose(battle, ours=ours, other=other):
            return (game.choose if game.waiting_for(battle).fighter.startswith(ours) else other)(battle)

        matchup = Matchup(game, entrants, Opening(map=chance.choice(maps) if maps else None))
        wins += fight(game, matchup, QuickDice(Random(seed)), choose).winner == ours
    return wins / battles


def checker_seconds():
    """The slowest of the dungeons of 66 rooms and 16 locks, each as the median of five runs."""

    def settle(shape):
        seconds, verdict = timed(partial(check, wings(*shape)))
        if None in (verdict.finishable, verdict.can_get_stuck, verdict.unreachable):
            raise SystemExit(f"The checker does not settle wings{shape}")
        return seconds

    return max(median(settle(shape) for _ in range(5)) for shape in WINGS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer battles")
    parser.add_argument("--json", action="store_true", help="end with the figures as one JSON object")
    options = parser.parse_args()
    scale = 1 if options.quick else 5
    figures = {}
    figures["odds_vs_icepool"], error = odds_vs_icepool()
    print(f"hit_chance: {figures['odds_vs_icepool']:.0f} times as fast as icepool, and within {error:.0e} of it")
    figures["battle_vs_d20"], rolls = battle_vs_d20(8 * scale, 40)
    print(f"A battle: {figures['battle_vs_d20']:.2f} times as long as d20 takes for its {rolls:.0f} rolls")
    figures["checker_seconds"] = checker_seconds()
    print(f"The checker: {figures['checker_seconds']:.2f} s for the slowest dungeon of 66 rooms and 16 locks")
    for key, name, battles in [
        (ZURPG, "autopilot", {"random": 60, "greedy": 300}),
        (SKIRMISH, "skirmish", {"random": 16, "greedy": 40}),
    ]:
        for rival, count in battles.items():
            figures[f"{name}_vs_{rival}"] = rate = win_rate(key, rival, count * scale)
            print(f"{GAMES[key].name}: the autopilot wins {rate:.1%} of {count * scale} against {rival} play")
    if options.json:
        print(json.dumps({name: round(figure, 4) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
