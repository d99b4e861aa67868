"""Finds the triggers that answer a moment, and counts the uses of limited abilities."""

from rules.words import counted
from rules.zurpg.language import Hook, Limit, Trigger
from rules.zurpg.pending import Fire, Frame
from rules.zurpg.play import Play
from rules.zurpg.sources import sources
from rules.zurpg.state import Battle, Fighter


def _watches(trigger: Trigger, owner: Fighter, subject: Fighter) -> bool:
    if owner is subject:
        return trigger.watch in ("self", "anyone")
    return trigger.watch in ("anyone", "ally" if owner.side == subject.side else "enemy")


def ready(play: Play, hook: Hook, subject: Fighter, other: Fighter | None, moment: int) -> list[Fire]:
    """The subject's own triggers, then those of onlookers in turn order. Conditions are read when each fires."""
    battle = play.battle
    causes = battle.moments[moment].causes
    found = []
    for owner in (subject, *(fighter for fighter in battle.standing if fighter is not subject)):
        for source in sources(battle, owner):
            for place, trigger in enumerate(source.abilities.triggers):
                if trigger.on != hook or not _watches(trigger, owner, subject):
                    continue
                # A trigger never answers its own consequences, or two retaliating
                # fighters would trade damage until one of them dropped.
                if (id := f"{owner.id}:{source.name}:{place}") in causes:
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
                )
                found.append(Fire(trigger, frame, str(place)))
    return found


def _tally(fighter: Fighter, limit: Limit, source: str, ability: str) -> str:
    owner = f"side {fighter.side}" if limit.shared == "side" else fighter.id
    return f"{owner}:{source}:{'' if limit.shared == 'entry' else ability}"


def why_not_again(battle: Battle, fighter: Fighter, limit: Limit | None, source: str, ability: str) -> str | None:
    if limit and battle.counts.get(limit.per, {}).get(_tally(fighter, limit, source, ability), 0) >= limit.times:
        period = "in this room" if battle.phase == "exploring" else f"this {limit.per}"
        return f"Already used {'once' if limit.times == 1 else counted(limit.times, 'time')} {period}."
    return None


def count_use(battle: Battle, fighter: Fighter, limit: Limit | None, source: str, ability: str) -> None:
    if limit:
        counts, tally = battle.counts.setdefault(limit.per, {}), _tally(fighter, limit, source, ability)
        counts[tally] = counts.get(tally, 0) + 1
