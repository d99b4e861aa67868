"""Searches the rehearsals for one in which a part plays."""

from functools import cache, partial
from itertools import product

from rules.zurpg import language
from tests.rules.parts import rehearsals
from tests.rules.parts.deeds import (
    BACKLASHES,
    FOES,
    GIVING_COVER,
    KIN,
    LATE_BLEEDING,
    MORE_FALLEN,
    OWN_REHEARSALS,
    PARTY,
    QUIRKS,
    REHEARSALS,
    RENEWAL,
    SOFTENING,
    SPARE,
    TAKING_COVER,
)
from tests.rules.parts.part import Part

PRIMINGS = [("Ana", "Bo", "Orc"), (), ("Ana",), (*PARTY[1:], *FOES), ("Orc",), ("Bo",), ("Cy", "Elk"), KIN]
_NAMED_ANYWAY = {"Ana", "Orc", "Bo", "Imp", "Dov"}  # by deeds and victories
_ORDER = {}  # of the rehearsals, for each kind of home


def _reaches_whom_it_names(part, lines, standing):
    to = part.effect.to if part.effect and not (part.wraps or part.before) else ""
    is_aimed = not isinstance(part.effect, language.Give) or part.effect.status != "whirlwind"
    groups = {"allies": PARTY, "other_allies": PARTY, "enemies": FOES, "everyone": PARTY + FOES, "kin": KIN}
    if to not in groups or not is_aimed:
        return True
    is_revival = isinstance(part.effect, language.Revive)
    named = {name for name in groups[to] if name != "Ana" and (name in standing) != is_revival}
    strangers = set(PARTY + FOES) - set(groups[to]) - _NAMED_ANYWAY
    if part.wish.is_for_several:
        strangers -= set(SPARE.values())
    told = " ".join(line for line in lines if "Initiative:" not in line)
    return all(name in told for name in named) and not any(name in told for name in strangers)


def _reaches_its_home(part, rehearsal):
    """It saves priming a rehearsal in every way for nothing."""
    if isinstance(part.home, language.Action) or "this" in part.wish.tags or "lethal" in part.wish.states:
        return True
    bare = (
        Part(part.home, language.Note("It fires."))
        if part.effect
        else Part(language.Modifier(part.home.change, 2))
    )
    return any(rehearsals.difference(rehearsal, part.wish, bare.entry(), bare.entry(is_live=False))[:2])


def _settings(part):
    """Gives each way of setting the stage that could matter to it, the plainest first."""
    states, meddlings = part.wish.states, [()]
    if isinstance(part.effect, language.Revive) and (part.before or part.wraps):
        meddlings += BACKLASHES
    if any(isinstance(effect, language.Revive | language.Remove | language.Kill) for effect, _ in part.before):
        meddlings.append(RENEWAL)
    if "lethal" in states:
        meddlings.append(SOFTENING)
    if "covered" in states:
        meddlings.append(TAKING_COVER)
    if "covering" in states:
        meddlings.append(GIVING_COVER)
    played = (*(effect for effect, _ in part.before), *part.wraps, part.effect)
    names_giver = part.in_status and any(getattr(each, "to", "") == "giver" for each in played)
    givers = ("Bo", "Orc", "Cy", "Imp", "Dov", "Ana") if names_giver else ("Bo",)
    quirks = QUIRKS if part.before or part.wraps else ("",)
    if "bleeding" in states:
        quirks += (LATE_BLEEDING,)
    if any(isinstance(effect, language.Revive) for effect, _ in part.before):
        quirks += (MORE_FALLEN,)
    ways = [meddlings, givers, quirks, *(PRIMINGS for _ in states)]
    for picks in sorted(product(*(range(len(each)) for each in ways)), key=sum):
        meddling, giver, quirk, *groups = (each[n] for each, n in zip(ways, picks, strict=True))
        primed = tuple((name, state) for state, group in zip(states, groups, strict=True) for name in group)
        yield {"meddling": meddling, "giver": giver, "quirk": quirk, "primed": primed}


def witness(part):
    """Finds a rehearsal in which it plays, on all whom it names, if there is one."""
    entry, without = part.entry(), part.entry(is_live=False)
    home, wish = part.home, part.wish
    kind = (home.on, home.watch) if isinstance(home, language.Trigger) else getattr(home, "change", "action")
    order = _ORDER.setdefault(kind, list(OWN_REHEARSALS if kind == "action" else REHEARSALS))
    is_of_use = cache(partial(_reaches_its_home, part))
    for setting in _settings(part):
        for rehearsal in filter(is_of_use, order):
            added, lost, standing = rehearsals.difference(rehearsal._replace(**setting), wish, entry, without)
            if (added or lost) and _reaches_whom_it_names(part, added, standing):
                order.insert(0, order.pop(order.index(rehearsal)))  # the next part like it tries this first
                return rehearsal
    return None


def nearest_miss(part):
    """Says why a part has no witness, with the log of a rehearsal that it changed, if it changed any."""
    for rehearsal in OWN_REHEARSALS if isinstance(part.home, language.Action) else REHEARSALS:
        added, _, standing = rehearsals.difference(rehearsal, part.wish, part.entry(), part.entry(is_live=False))
        if added and not _reaches_whom_it_names(part, added, standing):
            return f'It must name all of "{part.effect.to}" and nobody else, but it added only: {" ".join(added)}'
    return "It changed no line of any log."


def _plays_with(part, asks):
    plain = (part._replace(asks=each) for each in product(*(ask.ways for ask in asks)))
    return any(each.is_accepted and witness(each) for each in plain)


def _reach(part, ask):
    """Returns the depth of the first thing that happens once a condition is met: an attack, or an effect."""
    pieces = enumerate((part.home, *part.wraps))
    depths = [depth for depth, piece in pieces if getattr(piece, "attack", None)]
    depths += [depth - 1 for _, depth in part.before]
    return min((depth for depth in depths if depth >= ask.depth), default=len(part.wraps) + 1)


def plays(part):
    """It must be seen to play, and each alternative must be seen to make something happen."""
    trials = [part.asks]
    for ask in (ask for ask in part.asks if len(ask.ways) > 1):
        around = [each for each in part.asks if each != ask and each.depth <= _reach(part, ask)]
        trials += [(*around, way) for way in ask.ways]
    return all(_plays_with(part, asks) for asks in trials)
