"""Conditions are refused together exactly when the engine finds them, or one alternative, met in no state."""

from itertools import product
from random import Random

from rules.zurpg import language
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.battle.state import Held
from rules.zurpg.battle.tasks import Moment
from rules.zurpg.content.entries import Entry
from rules.zurpg.engine.evaluate import Context, applies, holds
from tests.rules.duel import Duel, fighter

MAGIC = language.Measure("magic_left")
PLAIN = [
    *(language.Has("burned", who) for who in ("self", "other")),
    *(language.State("own_turn", who) for who in ("self", "other")),
    *(language.Tagged((tag,)) for tag in ("melee", "ranged")),
    *(language.Compare(MAGIC, *bounds) for bounds in ((1, None), (2, None), (None, 1), (1, 2))),
    language.Compare(language.Measure("stacks", status="burned"), at_least=1),
]


def every_state():
    for mine, theirs, turn, reach, magic in product(
        (0, 1), (0, 1), ("Ana", "Bok", None), ("melee", "ranged"), range(4)
    ):
        duel = Duel(fighter("Ana"), fighter("Bok"))
        duel["Ana"].statuses, duel["Bok"].statuses = [Held("burned")] * mine, [Held("burned")] * theirs
        duel["Ana"].magic, duel.battle.turn = magic, turn
        yield Context(duel.battle, duel["Ana"], duel["Bok"], Moment(("attack", reach)))


def some_conditions(chance, count, depth=2):
    return tuple(
        language.Either(some_conditions(chance, 2, depth - 1))
        if depth and chance.random() < 0.25
        else chance.choice(PLAIN)
        for _ in range(count)
    )


def alternatives(conditions):
    for each in conditions:
        yield from alternatives(each.of) if isinstance(each, language.Either) else [each]


def test_conditions_are_accepted_if_and_only_if_some_state_meets_them_all_by_each_alternative():
    states, chance, verdicts = list(every_state()), Random(1), set()
    for _ in range(1000):
        when, unless = (some_conditions(chance, chance.randrange(4)) for _ in range(2))
        trigger = language.Trigger("hit", (language.End(),), when=when, unless=unless)
        met = [state for state in states if applies(state, trigger)]
        is_met = bool(met) and all(any(holds(state, each) for state in met) for each in alternatives(when))
        assert is_met == (not faults_in(Entry("T", "skill", triggers=(trigger,)))), trigger
        verdicts.add(is_met)
    assert verdicts == {True, False}
