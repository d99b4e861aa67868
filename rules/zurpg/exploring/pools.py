"""A plain stat's roll: no Attack or Defense Dice (X1), and no Reroll Points."""

from rules.dice import Pool
from rules.game import ShownRoll
from rules.odds import Roller
from rules.sums import Part, Sum
from rules.zurpg import numbers
from rules.zurpg.pending import Moment
from rules.zurpg.play import Play
from rules.zurpg.reading import Context
from rules.zurpg.state import Battle, Fighter
from rules.zurpg.terms import Rolled, label

Tags = tuple[str, ...]


def _context(battle: Battle, me: Fighter, other: Fighter | None, stat: Rolled, tags: Tags) -> Context:
    return Context(battle, me, other, Moment((stat, *tags)))


def pool_of(
    battle: Battle, me: Fighter, stat: Rolled, tags: Tags, more: list[Part], other: Fighter | None = None
) -> Sum:
    context = _context(battle, me, other, stat, tags)
    contested = numbers.changes(context, "contest_dice")[0] if "contest" in tags else []
    pool = Sum.of([Part(numbers.stat_in(context, stat).total, label(stat)), *contested, *more])
    return pool.plus(*numbers.changes(context, "check_dice")).plus(
        caps=[Part(numbers.LARGEST_POOL, "the table's limit")]
    )


def roller_of(
    battle: Battle, me: Fighter, stat: Rolled, tags: Tags, more: list[Part], other: Fighter | None = None
) -> Roller:
    extra = numbers.changes(_context(battle, me, other, stat, tags), "check_successes")[0]
    return Roller(pool_of(battle, me, stat, tags, more, other).total, sum(part.amount for part in extra))


def roll(
    play: Play, me: Fighter, stat: Rolled, tags: Tags, more: list[Part], other: Fighter | None = None
) -> ShownRoll:
    size = pool_of(play.battle, me, stat, tags, more, other)
    pool = play.dice.pool(size.total, who=me.id, why="check") if size.total else Pool((), 0)
    context = _context(play.battle, me, other, stat, tags)
    result = Sum.of([Part(pool.successes, "rolled")]).plus(*numbers.changes(context, "check_successes"))
    explained = result if result.total != pool.successes else None
    return ShownRoll(me.name, pool.faces, result.total, pool=size, explained=explained)


def contest(
    play: Play, seeker: Fighter, other: Fighter, stat: Rolled, tag: str, more: dict[str, Part]
) -> list[ShownRoll]:
    """The two sides' rolls in turn, with every rolloff (D3). `more` is extra dice, by fighter."""
    rolls: list[ShownRoll] = []
    for _ in range(100):  # modifiers could keep a tie from ever breaking
        for me, against, side in ((seeker, other, "attack_roll"), (other, seeker, "defence_roll")):
            extra = [more[me.id]] if me.id in more else []
            rolls.append(roll(play, me, stat, ("contest", tag, side), extra, against))
        if rolls[-2].result != rolls[-1].result or not any(each.pool and each.pool.total for each in rolls[-2:]):
            break
    return rolls
