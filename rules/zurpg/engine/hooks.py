"""Finds the triggers that answer a moment, and counts the uses of limited abilities."""

from collections.abc import Iterable

from rules.words import times
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Fire, Frame, Moment
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine.play_context import Play
from rules.zurpg.engine.sources import Source, kit, source_key_of
from rules.zurpg.language import Abilities, Hook, Limit, Trigger


def _watching(things: Iterable[Abilities]) -> set[Hook]:
    return {trigger.on for thing in things for trigger in thing.triggers if trigger.watch != "self"}


_ALWAYS_WATCHED = _watching([*COMMON.values(), *BASIC_SKILLS.values()])


def _watches(trigger: Trigger, owner: Fighter, subject: Fighter) -> bool:
    if owner is subject:
        return trigger.watch in ("self", "anyone")
    return trigger.watch in ("anyone", "ally" if owner.side == subject.side else "enemy")


def watched_hooks(battle: Battle) -> set[Hook]:
    """Returns the hooks on which anything in this battle could answer what happens to someone else."""
    key = ("watched", len(battle.cast), len(battle.lent))
    if key not in battle.cache:
        entries = [*(each.entry for sheet in battle.cast.values() for each in sheet.holdings), *battle.lent]
        things = [*entries, *(status for entry in entries for status in entry.statuses.values())]
        battle.cache[key] = _ALWAYS_WATCHED | _watching(things)
    return battle.cache[key]  # type: ignore[no-any-return]


def listeners(battle: Battle, hook: Hook, subject: Fighter) -> list[tuple[Fighter, Source, int, Trigger]]:
    """Lists the subject's own triggers, then those of onlookers in turn order."""
    found = []
    others = [each for each in battle.standing if each is not subject] if hook in watched_hooks(battle) else ()
    for owner in (subject, *others):
        for source, place, trigger in kit(battle, owner).triggers.get(hook, ()):
            if _watches(trigger, owner, subject):
                found.append((owner, source, place, trigger))
    return found


def _targets(battle: Battle, hook: Hook, moment: Moment) -> tuple[str, ...]:
    """Lists those whom this moment's action was aimed at, or once that is settled, those who defend."""
    if moment.use is None:
        return ()
    use = battle.uses[moment.use]
    return tuple(
        use.targets if hook in ("declaring", "acting") else (c.defender for c in use.contests if not c.dodged)
    )


def triggered(play: Play, hook: Hook, subject: Fighter, other: Fighter | None, moment: int) -> list[Fire]:
    """Makes a task of each trigger that answers the moment. Its conditions are read when it fires."""
    battle, found = play.battle, []
    if hook not in kit(battle, subject).triggers and hook not in watched_hooks(battle):
        return []
    causes = battle.moments[moment].causes
    for owner, source, place, trigger in listeners(battle, hook, subject):
        # A trigger never answers its own consequences, or two retaliating
        # fighters would trade damage until one of them dropped.
        if (id := f"{owner.id}:{source_key_of(battle, source)}:{place}") in causes:
            continue
        counterpart = other if trigger.watch == "self" else subject
        frame = Frame(
            me=owner.id,
            other=counterpart.id if counterpart else None,
            name=source.name,
            ref=source.ref,
            status=source.held.key if source.held else "",
            giver=source.held.giver if source.held else None,
            moment=moment,
            hook=hook,
            causes=(*causes, id),
            others=() if counterpart else _targets(battle, hook, battle.moments[moment]),
            even_if_dead=trigger.even_if_dead or hook == "died",
        )
        found.append(Fire(trigger, frame, str(place)))
    return found


def _count_key(fighter: Fighter, limit: Limit, source: str, ability: str) -> str:
    owner = f"side {fighter.side}" if limit.shared == "side" else fighter.id
    return f"{owner}:{source}:{'' if limit.shared == 'entry' else ability}"


def why_not_again(battle: Battle, fighter: Fighter, limit: Limit | None, source: str, ability: str) -> str | None:
    """Returns a reason if a limited ability has no uses left.

    `source` is a `source_key`. A battle may also hold counts that were stored under the source's bare name.
    """
    if not limit:
        return None
    counts, known_as = battle.counts.get(limit.per, {}), (source, source.rpartition("#")[0])
    if sum(counts.get(_count_key(fighter, limit, each, ability), 0) for each in known_as) >= limit.times:
        period = "in this room" if battle.phase == "exploring" else f"this {limit.per}"
        return f"Already used {times(limit.times)} {period}."
    return None


def count_use(battle: Battle, fighter: Fighter, limit: Limit | None, source: str, ability: str) -> None:
    if limit:
        counts, tally = battle.counts.setdefault(limit.per, {}), _count_key(fighter, limit, source, ability)
        counts[tally] = counts.get(tally, 0) + 1
