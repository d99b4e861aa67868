"""Gives and ends a fighter's statuses, Bonuses and Cover, and says how long they last (B, N, K1, T5)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from rules.words import punctuated
from rules.zurpg.battle.events import BonusGained, Happened
from rules.zurpg.battle.state import Battle, Fighter, Gained, Held, Until
from rules.zurpg.battle.tasks import Frame, Moment
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine import numbers, vitals
from rules.zurpg.engine.evaluate import Context
from rules.zurpg.engine.hooks import triggered
from rules.zurpg.engine.play_context import Play
from rules.zurpg.engine.sources import carried, forbidding, kit, sources, with_quirk
from rules.zurpg.language import Lasts
from rules.zurpg.language.terms import BOUGHT, Stat


def until(battle: Battle, lasts: Lasts) -> Until | None:
    if lasts == "battle":
        return None
    if lasts == "turn" and battle.phase == "turn":
        return Until(battle.round, battle.turn)
    if isinstance(lasts, str):
        return Until(max(battle.round, 1))
    if battle.round and battle.phase == "turn":
        return Until(battle.round + lasts, battle.turn)
    if battle.phase == "round_start":  # the round that is starting is the first of them
        return Until(battle.round + lasts - 1)
    return Until(battle.round + lasts)


def _later(battle: Battle, *ends: Until | None) -> Until | None:
    """Returns the latest of the endings, since applying an effect again never shortens it (P8)."""

    def when(end: Until | None) -> tuple[float, float]:
        return (end.round, battle.order.index(end.place) if end.place else inf) if end else (inf, inf)

    return max(ends, key=when)


@contextmanager
def changing_stats(
    play: Play, fighter: Fighter, causes: tuple[str, ...] = (), *, gain: bool = False
) -> Iterator[None]:
    """Settles what a change does to a fighter's stats (B3). Only a `gain` raises the current values."""
    battle = play.battle

    def raw_hearts() -> int:
        return sum(part.amount for part in numbers.stat_in(Context(battle, fighter), "hearts").parts)

    before = numbers.stats(battle, fighter, BOUGHT)
    is_plain = before["hearts"] and "hearts" not in kit(battle, fighter).modifiers
    raw_before = before["hearts"] if is_plain else raw_hearts()
    yield
    _end_orphaned_modes(play, fighter)
    after = numbers.stats(battle, fighter, BOUGHT)
    if not fighter.standing:
        return
    if gain and not with_quirk(battle, fighter, "no_recovery"):
        fighter.hearts += max(0, after["hearts"] - max(1, before["hearts"]))
        fighter.magic += max(0, after["magic"] - before["magic"])
    if fighter.covering and forbidding(battle, fighter, ("move",)):
        end_cover(play, fighter)
    vitals.cap_at_maximums(play, fighter)  # it only caps, so it is no loss of Hearts for Heatwave (B3)
    if not after["hearts"] and raw_hearts() < raw_before:
        vitals.kill(play, fighter, fighter, play.moment(Moment(causes=causes)))
    for stat, value in after.items():
        if value < before[stat]:
            moment = Moment((stat,), causes, amount=value, stat=stat)
            play.then(*triggered(play, "stat_fell", fighter, fighter, play.moment(moment)))


def _end_orphaned_modes(play: Play, fighter: Fighter) -> None:
    battle = play.battle
    for held in [held for held in fighter.statuses if battle.status(held).upkeep]:
        is_own = held.ref.startswith(f"{fighter.id}/") or held.ref in carried(battle, fighter)
        if is_own and not any(source.ref == held.ref and not source.held for source in sources(battle, fighter)):
            fighter.statuses.remove(held)
            play.tell("status_ended", fighter, name=battle.status(held).name)


def _bonus_moment(frame: Frame, stat: Stat, amount: int, lasts: Lasts) -> Moment:
    tags = (stat, "boost" if amount > 0 else "penalty")
    return Moment(tags, frame.causes, frame.ref, amount=abs(amount), stat=stat, lasts=lasts, name=frame.name)


def give(
    play: Play, frame: Frame, fighter: Fighter, key: str, lasts: Lasts | None = None, irresistible: bool = False
) -> None:
    battle = play.battle
    new = Held(key, "" if key in COMMON else frame.ref, frame.me)
    status = battle.status(new)
    new.until = until(battle, lasts or status.lasts)
    if status.field:
        if battle.field and battle.same_status(battle.field, new):
            new.until = _later(battle, new.until, battle.field.until)
        set_field(play, new)
        return
    if status.ends_with_giver and not battle.fighters[frame.me].standing:
        return
    resisted = any(
        resists == status.category or battle.is_called(new, resists, source.ref)
        for source in sources(battle, fighter)
        for resists in source.abilities.resists
    )
    if resisted and not irresistible:
        play.tell("status_resisted", fighter, name=status.name)
        return
    play.tell("status_gained", fighter, name=status.name)
    with changing_stats(play, fighter, frame.causes, gain=True):
        if held := battle.held_like(fighter, new):
            held.secret = False
            held.giver, held.until = new.giver, _later(battle, new.until, held.until)
            held.stacks = min(held.stacks + 1, battle.status(held).stacks)
        else:
            fighter.put_on(new)
            for stat, amount in status.bonuses.items():
                moment = _bonus_moment(frame, stat, amount, lasts or status.lasts)
                play.then(
                    *triggered(play, "gained_bonus", fighter, battle.fighters[frame.me], play.moment(moment))
                )


def set_field(play: Play, field: Held | None) -> None:
    battle = play.battle
    if shown := field or battle.field:
        play.tell("field_began" if field else "field_ended", name=battle.status(shown).name)
    battle.field = field
    for fighter in battle.standing:
        vitals.cap_at_maximums(play, fighter)


def remove(play: Play, fighter: Fighter, key: str, causes: tuple[str, ...] = ()) -> None:
    if held := fighter.held(key):
        play.events.append(
            Happened("status_ended", fighter.id, name=play.battle.status(held).name, secret=held.secret)
        )
        with changing_stats(play, fighter, causes):
            fighter.statuses.remove(held)


def add_bonus(
    play: Play, frame: Frame, fighter: Fighter, stat: Stat, amount: int, lasts: Lasts, replaces: bool = False
) -> None:
    battle, by = play.battle, play.battle.fighters[frame.me]
    moment = _bonus_moment(frame, stat, amount, lasts)
    moment.amount = numbers.modified(Context(battle, fighter, by, moment), "bonus_received", abs(amount))
    if not (amount and moment.amount):
        return
    amount, ends = moment.amount if amount > 0 else -moment.amount, until(battle, lasts)
    play.events.append(BonusGained(fighter.id, stat, amount, frame.name))
    with changing_stats(play, fighter, frame.causes, gain=True):
        fingerprint = battle.fingerprint(frame.ref)
        own = [b for b in fighter.bonuses if b.source == frame.name and b.fingerprint in (fingerprint, "")]
        kept = [gained for gained in fighter.bonuses if not (replaces and gained in own)]
        alike = [gained for gained in kept if gained in own and (gained.stat, gained.until) == (stat, ends)]
        total = Gained(stat, amount + sum(gained.amount for gained in alike), frame.name, ends, fingerprint)
        fighter.bonuses = [
            gained for gained in (*kept, total) if gained.amount and not any(gained is a for a in alike)
        ]
    play.then(*triggered(play, "gained_bonus", fighter, by, play.moment(moment)))


def remove_bonuses(
    play: Play, fighter: Fighter, goes: Callable[[Gained], bool], causes: tuple[str, ...] = ()
) -> None:
    if ending := [gained for gained in fighter.bonuses if goes(gained)]:
        for source in dict.fromkeys(gained.source for gained in ending):
            play.tell("bonus_ended", fighter, name=source)
        with changing_stats(play, fighter, causes):
            fighter.bonuses = [gained for gained in fighter.bonuses if gained not in ending]


def expire(play: Play, place: str | None) -> None:
    """Ends what runs out at the end of a place in the order, or with None of the round."""
    battle = play.battle

    def is_due(end: Until | None) -> bool:
        return end is not None and end.round <= battle.round and place in (None, end.place)

    for fighter in [each for each in battle.standing if each.statuses or each.bonuses]:
        for held in [held for held in fighter.statuses if is_due(held.until)]:
            remove(play, fighter, held.key)
        remove_bonuses(play, fighter, lambda gained: is_due(gained.until))
    if battle.field and is_due(battle.field.until):
        set_field(play, None)


def coverers(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Follows the chain from a fighter to the last of those who cover it, who takes its attacks."""
    chain = [fighter]
    while coverer := battle.coverer_of(chain[-1]):
        chain.append(coverer)
    return chain


def why_not_cover(battle: Battle, coverer: Fighter, covered: Fighter) -> str | None:
    if coverer is covered or coverer.side != covered.side or not (coverer.standing and covered.standing):
        return "Only a standing ally can be covered."
    if source := forbidding(battle, coverer, ("move",)):
        return punctuated(f"{coverer.name} cannot move, being {source.name}")
    if any(link is covered for link in coverers(battle, coverer)):
        return punctuated(f"{covered.name} is already covering {coverer.name}")
    return None


def cover(play: Play, coverer: Fighter, covered: Fighter) -> None:
    """Makes one fighter cover another, which ends the coverer's earlier Cover (K1).

    Ruling: those who are covered at one stroke are all covered.
    """
    battle = play.battle
    if old := battle.coverer_of(covered):
        old.cover_only([id for id in old.covers if id != covered.id])
    if coverer.id not in battle.new_coverers:
        battle.new_coverers.append(coverer.id)
        coverer.cover_only([])
    coverer.cover_only([*coverer.covers, covered.id])
    play.tell("covered", coverer, covered)


def end_cover(play: Play, coverer: Fighter) -> None:
    for id in coverer.covers:
        play.tell("cover_ended", coverer, play.battle.fighters[id])
    coverer.cover_only([])
