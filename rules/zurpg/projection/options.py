"""Lists everything that a fighter might do.

Commands are checked against the same reasons that the options show.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from hashlib import sha256
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from msgspec import json, structs

from rules.game import Viewer
from rules.odds import Odds, percent
from rules.shown import Aim, Option
from rules.words import listed
from rules.zurpg.analysis.odds.attack import attack_odds
from rules.zurpg.analysis.odds.rolls import contest_chance, reroll_chance
from rules.zurpg.battle.commands import Answer, Charge, Dismiss, EndTurn, SwitchGear, UseAbility
from rules.zurpg.battle.state import BASIC, Battle, Fighter
from rules.zurpg.engine import abilities, numbers, statuses
from rules.zurpg.engine.abilities import Ability
from rules.zurpg.engine.fighter_commands import why_not_dismiss, why_not_plan
from rules.zurpg.engine.roster import with_room_for
from rules.zurpg.engine.sources import carried, kept_secret, source_key_of
from rules.zurpg.language import Action, Status
from rules.zurpg.language.terms import Affinity
from rules.zurpg.projection.dm_notes import without_notes
from rules.zurpg.sheets import gear
from rules.zurpg.sheets.looks import deed_of, thing_of
from rules.zurpg.sheets.sheet import ENDS_THE_SECRET
from rules.zurpg.text.describe import describe_action


class Visibility(NamedTuple):
    hidden: Collection[str]  # the fighters whose numbers the viewer may not know
    viewer: Viewer


def _hint(
    battle: Battle,
    user: Fighter,
    ability: Ability,
    targets: list[Fighter],
    sight: Visibility,
    planned: str = "",
) -> tuple[str, Odds | None]:
    """Returns the hint and the odds for aiming an ability at these targets.

    Of several targets, the odds are the first's, and the words cover them all.
    """
    if all(target.id in sight.hidden for target in targets):
        return "Veiled", None
    if not ability.action.attack:
        return f"{targets[0].hearts}/{numbers.max_hearts(battle, targets[0])} Hearts", None
    use = abilities.use_of(battle, user, ability, targets, alone=ability.action.targets != "all")
    if "contest" in use.tags:
        use.successes += [
            abilities.planned_move_penalty(each)
            for each in abilities.abilities_of(battle, user)
            if each.id == planned
        ]
        chance = contest_chance(battle, use, sight.hidden)
        return "" if chance is None else f"{percent(chance)} to succeed", None
    struck = {statuses.coverers(battle, target)[-1].id: target for target in targets}
    known = {id: odds for id, target in struck.items() if (odds := attack_odds(battle, use, target, sight.hidden))}
    words = []
    for id, odds in known.items():
        defender = battle.fighters[id]
        chances = odds.in_words(str(defender.hearts), "kill")
        if id != struck[id].id:
            words.append(f"{defender.name} covers: {chances}")
        elif len(targets) > 1:
            words.append(f"{defender.name}: {chances}")
        else:
            words.append(chances)
    return "; ".join(words) or "Covered by someone veiled", next(iter(known.values()), None)


def _aims(
    battle: Battle, user: Fighter, ability: Ability, sight: Visibility, planned: str
) -> tuple[tuple[Aim, ...], str | None]:
    action = ability.action
    reached = abilities.within_reach(battle, user, ability)
    if not abilities.takes_a_choice(action):
        ids = tuple(target.id for target in reached) if action.targets != "field" else ()
        name = ("All enemies" if action.attack else "Your whole side") if action.targets == "all" else action.name
        names = listed(target.name for target in reached) if action.targets == "all" else ""
        hint, odds = _hint(battle, user, ability, reached, sight) if action.attack and reached else (names, None)
        aim = Aim(name, UseAbility(user.id, ability.id), ids, hint or names, odds)
        return (aim,), abilities.why_not_aim(battle, user, ability, [])
    reasons = {target.id: abilities.why_not_pick(battle, user, ability, target, alone=True) for target in reached}
    aims = tuple(
        Aim(
            target.name,
            UseAbility(user.id, ability.id, (target.id,), planned=planned),
            (target.id,),
            *_hint(battle, user, ability, [target], sight, planned),
        )
        for target in reached
        if not reasons[target.id]
    )
    if action.targets == "several" and aims:  # a taunt binds only an attack on one target (N12)
        aims += tuple(
            Aim(t.name, UseAbility(user.id, ability.id, (t.id, *aims[0].fighters)), (t.id,), "Only with another")
            for t in reached
            if reasons[t.id]
            and action.count > 1
            and not abilities.why_not_pick(battle, user, ability, t, alone=False)
        )
    nobody = "No ally has fallen." if action.targets == "fallen" else "There is nobody to aim at."
    return aims, None if aims else next(iter(reasons.values()), nobody)


# Every turn words the same few actions. The cache's size is in characters.
@cached(LRUCache(1_000_000, getsizeof=len), key=lambda *data: sha256(json.encode(data)).digest(), lock=Lock())
def _action_text(action: Action, own: Mapping[str, Status], affinity: Affinity | None, for_dm: bool) -> str:
    return describe_action(action if for_dm else without_notes(action), own, affinity)


def _text(battle: Battle, ability: Ability, for_dm: bool) -> str:
    entry = battle.entry(ability.source.ref) if ability.source.ref else None
    own, affinity = (entry.statuses, entry.affinity) if entry else ({}, None)
    return _action_text(ability.action, own, affinity, for_dm)


def _is_under_more(battle: Battle, user: Fighter, ability: Ability, *, is_usable: bool) -> bool:
    """Says whether an ability is a Basic Skill that seldom matters. Sneaking and spotting do, when they can."""
    action = ability.action
    is_basic = battle.phase == "opening" or (ability.source.ref.startswith(BASIC) and action.name != "Cover")
    is_searching = bool({"sneak_up", "spot_check"} & set(action.tags))
    return is_basic and not (is_searching and is_usable) and not abilities.charge_needed(user, ability)


def _use(
    battle: Battle,
    user: Fighter,
    ability: Ability,
    sight: Visibility,
    copies: int,
    plan: Ability | None = None,
) -> Option:
    action, source = ability.action, ability.source
    thing = deed_of(action) if source.held else thing_of(battle.entry(source.ref), action)
    text = _text(battle, ability, sight.viewer.dm)
    if battle.is_secret(source.id):
        text += f" {ENDS_THE_SECRET}"
    if charge := abilities.charge_needed(user, ability):
        why_not = abilities.why_not_charge(battle, user, ability)
        done = f"{action.charge - charge + 1} of {action.charge}"
        aims = () if why_not else (Aim(f"Charge {action.name}", Charge(user.id, ability.id), hint=done),)
        kind, last = f"Charge {done}", battle.actions_left == 1
        return Option(ability.id, action.name, text, aims, why_not, kind=kind, thing=thing, completes_turn=last)
    why_not = abilities.why_not_use(battle, user, ability) or (plan and why_not_plan(battle, user, ability, plan))
    found, why_not = ((), why_not) if why_not else _aims(battle, user, ability, sight, plan.id if plan else "")
    if plan:
        lost = abilities.sneak_penalty(plan.action)
        text += f" It leads to {plan.action.name} without its charge, and loses {lost} successes."
    use = abilities.use_of(battle, user, ability, [])
    return Option(
        id=ability.id + (f"+{plan.id}" if plan else ""),
        name=action.name + (f" with {plan.action.name}" if plan else ""),
        text=text,
        aims=() if why_not else found,
        why_not=why_not,
        group="more" if _is_under_more(battle, user, ability, is_usable=not why_not) else "main",
        kind="Support" if action.speed == "action" else "Free",
        thing=thing,
        magic=use.cost,
        stat=action.attack.roll if action.attack else "",
        pool=numbers.attack_pool(battle, use, action.attack, None) if action.attack else None,
        copies=copies,
        pick=min(action.count, len(found)) if action.targets == "several" else 1,
        completes_turn=action.speed == "action" and (bool(action.attack) or battle.actions_left == 1),
    )


def _switching(battle: Battle, user: Fighter, secret: set[str]) -> list[Option]:
    spare: dict[str, str] = {}  # one of each
    for ref in carried(battle, user):
        if ref not in (*user.equipped, *secret) and gear.slot_of(battle.entry(ref)):
            spare.setdefault(battle.fingerprint(ref), ref)
    aims = []
    for ref in spare.values():
        name = battle.entry(ref).name
        for loadout in with_room_for(battle, user, ref):
            away = listed(battle.entry(other).name for other in user.equipped if other not in loadout)
            hints = [f"puts away {away}"] if away else []
            if battle.is_secret(ref):
                hints.append(ENDS_THE_SECRET)
            aims.append(Aim(f"Equip {name}", SwitchGear(user.id, tuple(loadout)), hint=" · ".join(hints)))
    for ref in user.equipped:
        kept = tuple(other for other in user.equipped if other != ref)
        aims.append(Aim(f"Put away {battle.entry(ref).name}", SwitchGear(user.id, kept)))
    why_not = abilities.why_not_spend_action(battle, user)
    text, last = "Support: change to any legal loadout.", battle.actions_left == 1
    option = Option(
        "switch",
        "Switch gear",
        text,
        () if why_not else tuple(aims),
        why_not,
        "more",
        thing="gloves",
        completes_turn=last,
    )
    return [option] if aims else []


def _told_apart(known: list[Ability], options: list[Option]) -> list[Option]:
    """Returns the options, with those that share a name marked with what they come from."""
    sources, names = {each.id: each.source.name for each in known}, Counter(option.name for option in options)
    return [
        structs.replace(option, name=f"{option.name} ({sources[option.id]})")
        if names[option.name] > 1 and sources.get(option.id, option.name) != option.name
        else option
        for option in options
    ]


def options_of(battle: Battle, user: Fighter, sight: Visibility, with_more: bool) -> list[Option]:
    secret = kept_secret(battle, user, sight.viewer)
    if (question := battle.question) and question.fighter == user.id:
        chance = reroll_chance(battle, sight.hidden) if question.kind == "reroll" else None
        worth = "" if chance is None else f"{percent(chance)} to turn it · "
        if chance == 0:
            worth = "Cannot turn it, but may keep you alive · "
        aims = tuple(
            Aim(
                choice.label,
                Answer(user.id, choice.id),
                hint=(worth if choice.id == question.eager else "") + choice.hint,
            )
            for choice in question.choices
            if choice.id.rpartition("/")[0] not in secret  # an attack with a secret item
        )
        return [Option("answer", "Answer", question.text, aims, group="answer")]
    known = [each for each in abilities.abilities_of(battle, user) if each.source.id not in secret]
    bag = [battle.entry(ref) for ref in carried(battle, user) if ref not in secret]
    options: dict[tuple[str, str], Option] = {}
    for ability in known:
        if not with_more and _is_under_more(battle, user, ability, is_usable=True):
            continue
        key = (source_key_of(battle, ability.source), ability.id.rpartition("/")[2])
        if key in options:  # two daggers are one option
            continue
        source = ability.source
        copies = bag.count(battle.entry(source.ref)) if not source.held and source.ref not in user.equipped else 1
        option = options[key] = _use(battle, user, ability, sight, max(1, copies))
        if "sneak_up" in ability.action.tags and not option.why_not:
            for move in (each for each in known if each.action.charge and each.action.attack):
                planned = _use(battle, user, ability, sight, 1, plan=move)
                options.setdefault((key[0], f"{source_key_of(battle, move.source)}/{move.action.name}"), planned)
    found = _told_apart(known, list(options.values()))
    if with_more:
        found += _switching(battle, user, secret)
    for held in user.statuses:
        if not why_not_dismiss(battle, user, held):
            name = f"End {battle.status(held).name}"
            aims = (Aim(name, Dismiss(user.id, held.key)),)
            found.append(Option(f"dismiss/{held.key}", name, "Free, on your turn.", aims, kind="Free"))
    why_not = abilities.why_not_now(battle, user, "free")
    aims = () if why_not else (Aim("End turn", EndTurn(user.id)),)
    return [*found, Option("end", "End turn", "", aims, why_not, "end")]


def acts_at_any_time(battle: Battle, user: Fighter) -> bool:
    return user.standing and any(each.action.speed == "any_time" for each in abilities.abilities_of(battle, user))
