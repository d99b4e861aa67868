"""Rolls a plain stat, with no Attack or Defense Dice (X1) and no Reroll Points."""

from rules.dice import Pool
from rules.odds import successes
from rules.passages import ShownRoll
from rules.sums import Part, Sum
from rules.words import label
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Moment
from rules.zurpg.engine import numbers
from rules.zurpg.engine.evaluate import Context
from rules.zurpg.engine.play_context import Play
from rules.zurpg.language.terms import Rolled

Tags = tuple[str, ...]


def _context(battle: Battle, me: Fighter, other: Fighter | None, stat: Rolled, tags: Tags) -> Context:
    return Context(battle, me, other, Moment((stat, *tags)))


def pool_of(
    battle: Battle, me: Fighter, stat: Rolled, tags: Tags, more: list[Part], other: Fighter | None = None
) -> Sum:
    context = _context(battle, me, other, stat, tags)
    pool = Sum.of([Part(numbers.stat_in(context, stat).total, label(stat)), *more])
    if "contest" in tags:
        pool = pool.plus(*numbers.changes(context, "contest_dice"))
    return pool.plus(*numbers.changes(context, "check_dice")).plus(
        caps=[Part(numbers.LARGEST_POOL, "the table's limit")]
    )


def _counted(context: Context, successes: int) -> Sum:
    return Sum.of([Part(successes, "rolled")]).plus(*numbers.changes(context, "check_successes"))


def chance_of(battle: Battle, me: Fighter, stat: Rolled, tags: Tags, more: list[Part], needed: int) -> float:
    none = _counted(_context(battle, me, None, stat, tags), 0)
    chances = successes(pool_of(battle, me, stat, tags, more).total)
    return min(1.0, sum(chance for rolled, chance in enumerate(chances) if none.total_with(rolled) >= needed))


def roll(
    play: Play, me: Fighter, stat: Rolled, tags: Tags, more: list[Part], other: Fighter | None = None
) -> ShownRoll:
    size = pool_of(play.battle, me, stat, tags, more, other)
    pool = play.dice.pool(size.total, who=me.id, why="check") if size.total else Pool((), 0)
    result = _counted(_context(play.battle, me, other, stat, tags), pool.successes)
    explained = result if result.total != pool.successes else None
    return ShownRoll(me.name, pool.faces, result.total, pool=size, explained=explained)


def contest(
    play: Play, seeker: Fighter, other: Fighter, stat: Rolled, tag: str, more: dict[str, tuple[Part, Tags]]
) -> list[ShownRoll]:
    """Returns the two sides' rolls in turn, with every rolloff (D3). `more` is extra dice and tags, by fighter."""
    rolls: list[ShownRoll] = []
    for _ in range(100):  # modifiers could keep a tie from ever breaking
        for me, against, side in ((seeker, other, "attack_roll"), (other, seeker, "defence_roll")):
            extra, own = more.get(me.id, (None, ()))
            rolls.append(roll(play, me, stat, ("contest", tag, side, *own), [extra] if extra else [], against))
        if rolls[-2].result != rolls[-1].result or not any(each.pool and each.pool.total for each in rolls[-2:]):
            break
    return rolls
