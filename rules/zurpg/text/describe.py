"""Writes an entry's rules text from the data that the engine plays."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.shown import Rule
from rules.words import counted, label, listed, sentence, times, with_article
from rules.zurpg import language
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.content.entries import Enemy, Entry, Hero, Race
from rules.zurpg.language.terms import AFFINITIES, BOUGHT, STATS, Affinity
from rules.zurpg.text.effect_phrases import describe_attack, describe_effects
from rules.zurpg.text.hook_phrases import describe_hook, for_hook
from rules.zurpg.text.phrases import Phrases, describe_bonus, describe_forbidden, describe_lasts, titled

_SUPPORTED = {
    "one": ", on you or an ally",
    "several": ", on up to {count} of your side",
    "all": ", on everyone on your side",
    "ally": ", on an ally",
    "enemy": ", on an enemy",
    "anyone": ", on anyone else",
    "fallen": ", on a fallen ally",
}
_SPEEDS = {
    "action": "support",
    "free": "free, on your turn",
    "any_time": "free, at any time",
    "outside": "outside battle",
}
_CHANGED = {
    "initiative_dice": ("Initiative dice", "your number of Initiative dice"),
    "dice": ("dice on your attacks", "your attack pool"),
    "contest_dice": ("dice in a contest", "your pool in a contest"),
    "check_dice": ("dice on a roll outside battle", "your pool outside battle"),
    "check_successes": ("successes on a check", "your number of successes on a check"),
    "successes": ("successes on your rolls", "your number of successes"),
    "damage": ("damage on your hits", "your hits' damage"),
    "damage_taken": ("to damage that you take", "damage that you take"),
    "magic_cost": ("to your Magic costs", "a Magic cost of yours"),
    "bonus_received": ("to the size of a Bonus that you get", "a Bonus that you get"),
    "healing_received": ("to healing that you get", "healing that you get"),
    "effect_size": ("to the numbers in your actions' effects", "a number in your actions' effects"),
}
_QUIRKS: dict[language.Quirk, str] = {
    "no_modifiers": "your Combat Actions lose their Dice Modifier and Damage Modifier",
    "no_recovery": "healing, Magic recovery and siphoning all fail for you",
    "no_bonus_turn": "you never get a Bonus Turn",
    "armor_stops_neutral": "Neutral Damage to you becomes normal damage",
    "worse_defence": "you roll each defence twice and keep the lower",
    "cannot_die": "you cannot die, and keep at least 1 Heart",
    "must_attack_giver": "an attack of yours on one target must pick whoever gave you this",
    "must_use_this": "you can spend an action on nothing but this",
    "unseen": "attacks cannot pick you, though one on every enemy still reaches you",
}


def _limit(limit: language.Limit | None) -> str:
    if not limit:
        return ""
    shared = {"none": "", "entry": ", between all of these", "side": ", for the whole side"}[limit.shared]
    return f"{times(limit.times)} a {limit.per}{shared}"


def _sentences(*parts: str) -> str:
    return " ".join(sentence(part) for part in parts if part)


def _attack_text(phrases: Phrases, action: language.Action, attack: language.Attack) -> Iterator[str]:
    on = {"several": f" on up to {action.count} enemies", "all": " on every enemy"}.get(action.targets, "")
    is_contest = action.contest != "none"
    rolls = "; then ".join(describe_attack(phrases, each, not is_contest) for each in (attack, *action.then))
    if is_contest:
        yield f"a Combat Action{on} that strikes nobody: {rolls}, with no Attack or Defense Dice"
        won = (
            "if you beat their average"
            if action.contest == "average"
            else "if you beat them all"
            if on
            else "on a win"
        )
    else:
        yield f"{attack.reach} attack{on}: {rolls}"
        won = "on a hit"
    won = f"on {counted(action.wins_needed, 'win')}" if action.wins_needed else won
    for place, effects in enumerate(filter(None, (action.effects, *action.further_effects))):
        yield f"{'as a further effect' if place else won}, {describe_effects(phrases, effects)}"
    if action.on_miss:
        lost = "otherwise" if is_contest or action.wins_needed else "on a miss"
        yield f"{lost}, {describe_effects(phrases, action.on_miss)}"
    yield "" if action.speed == "action" else _SPEEDS[action.speed]
    yield {"always": "", "at_range": "only a ranged attack can counter it", "never": "it cannot be countered"}[
        action.countered
    ]


def describe_action(
    action: language.Action,
    statuses: Mapping[str, language.Status],
    affinity: Affinity | None = None,
    granted: bool = False,
) -> str:
    phrases = Phrases(statuses, "you" if action.targets in ("self", "field") else "the target", has_giver=granted)
    if action.attack:
        said = list(_attack_text(phrases, action, action.attack))
    else:
        groups = filter(None, (action.effects, *action.further_effects))
        effects = "; ".join(describe_effects(phrases, each) for each in groups)
        on = _SUPPORTED.get(action.targets, "").format(count=action.count)
        said = [f"{_SPEEDS[action.speed]}{on}: {effects or 'nothing happens'}"]
    guard = phrases.guard(language.Guarded(when=action.when + action.aim_when, unless=action.unless))[2:]
    guard += ", or as a battle opens" if guard and "sneak_up" in action.tags else ""
    said.append(
        f"only {guard}".replace(", unless", ", and not if")
        if guard.startswith("if")
        else guard and f"usable {guard}"
    )
    said.append(f"first takes {counted(action.charge, 'action')} of charging" if action.charge else "")
    said += [f"costs {action.magic} Magic" if action.magic else "", _limit(action.limit)]
    if affinity and (bonus := action.with_affinity) and bonus != language.AffinityBonus():
        numbers = [phrases.change(n, what) for n, what in ((bonus.dice, "dice"), (bonus.damage, "damage")) if n]
        more = [f"also, {describe_effects(phrases, bonus.effects)}"] if bonus.effects else []
        said.append(f"with the {label(affinity)} affinity: {'; '.join(filter(None, [listed(numbers), *more]))}")
    return _sentences(*said)


def _trigger(phrases: Phrases, trigger: language.Trigger) -> str:
    phrases = for_hook(phrases, trigger.on, trigger.watch)
    text = describe_hook(trigger.on, trigger.watch) + phrases.guard(trigger)
    text += ", even if it kills you" if trigger.even_if_dead else ""
    if trigger.magic:
        text += f", you {'may pay' if trigger.optional else 'pay'} {phrases.count(trigger.magic, 'Magic')}"
    elif trigger.optional:
        text += ", if you wish"
    if chance := trigger.chance:
        text += f", roll 1d{chance.die}; on a {listed(map(str, chance.faces), 'or')}"
    return _sentences(f"{text}: {describe_effects(phrases, trigger.effects, trigger.on)}", _limit(trigger.limit))


def _modifier(phrases: Phrases, modifier: language.Modifier) -> str:
    added, subject = _CHANGED.get(modifier.change) or (label(modifier.change), f"your {label(modifier.change)}")
    if modifier.change == "bonus_received":
        phrases = replace(phrases, stat_is="to")
    elif modifier.change in STATS:
        phrases = replace(phrases, it="the attack")
    said = []
    if modifier.change == "initiative" and isinstance(modifier.add, int) and modifier.add:
        said.append(describe_bonus(modifier.add, "initiative"))
    elif modifier.add:
        is_number = isinstance(modifier.add, int)
        said.append(
            phrases.change(modifier.add, added)
            if is_number
            else f"{subject} grows by {phrases.amount(modifier.add)}"
        )
    if modifier.times != 1:
        said.append(
            f"{subject} is " + ("halved" if modifier.times == 0.5 else f"multiplied by {modifier.times:g}")
        )
    if modifier.at_most is not None:
        said.append(f"{subject} is at most {modifier.at_most}")
    return sentence((listed(said) or f"{subject} is unchanged") + phrases.guard(modifier))


def _passives(abilities: language.Abilities, statuses: Mapping[str, language.Status]) -> list[str]:
    phrases = Phrases(statuses, "the opponent", has_giver=isinstance(abilities, language.Status))
    bonuses = ", ".join(describe_bonus(n, stat) for stat, n in abilities.bonuses.items())
    resists = listed(
        f"{label(key)} effects" if key in AFFINITIES else phrases.status(key) for key in abilities.resists
    )
    said = [bonuses, describe_forbidden(abilities.forbids), resists and f"you are immune to {resists}"]
    return [
        *map(sentence, filter(None, [*said, *(_QUIRKS[quirk] for quirk in abilities.quirks)])),
        *(_modifier(phrases, modifier) for modifier in abilities.modifiers),
        *(_trigger(phrases, trigger) for trigger in abilities.triggers),
    ]


def describe_status(
    status: language.Status, statuses: Mapping[str, language.Status] = {}, affinity: Affinity | None = None
) -> str:
    actions = [
        titled(action.name, describe_action(action, statuses, affinity, granted=True)) for action in status.actions
    ]
    terms = _sentences(
        "it touches everyone" if status.field else "",
        f"stacks {status.stacks} times" if status.stacks > 1 else "",
        f"keeping this up costs {status.upkeep} Magic at each round start" if status.upkeep else "",
        "you may end it freely on your turn" if status.dismiss or status.upkeep else "",
        "it ends if its giver dies or leaves" if status.ends_with_giver else "",
        f"lasts {describe_lasts(status.lasts)}" if status.lasts != "battle" else "",
    )
    return (
        " ".join(filter(None, [*_passives(status, statuses), *actions, terms]))
        or "It does nothing by itself, but other abilities need it."
    )


def describe_kind(entry: Entry) -> str:
    held = {0: "", 1: "one-handed", 2: "two-handed"}[entry.hands]
    kind: str = entry.kind
    if entry.kind == "misc":
        kind = "item"
    elif entry.is_counter_skill:
        kind = f"counter {kind}"
    words = ["always-on" if entry.always_on else held, entry.affinity or "", kind]
    cost = f", {counted(entry.points, 'Stat Point')}" if entry.points else ""
    return " ".join(filter(None, words)).capitalize() + cost


def describe(entry: Entry) -> list[Rule]:
    own = entry.statuses
    needs = listed(f"{n} {label(stat)}" for stat, n in entry.requires.items())
    return [
        *(
            Rule(a.name if a.name != entry.name else "", describe_action(a, own, entry.affinity))
            for a in entry.actions
        ),
        *(Rule("", text) for text in _passives(entry, own)),
        *(Rule(status.name, describe_status(status, own, entry.affinity)) for status in own.values()),
        *(
            [Rule("", sentence(f"its wearer passes for {with_article(entry.passes_as)}"))]
            if entry.passes_as
            else []
        ),
        *([Rule("For the DM to apply", entry.note)] if entry.note else []),
        *([Rule("", f"Needs {needs}.")] if needs else []),
        # Only what was stored before it could be refused has any.
        *(Rule("Part of this does not play", why) for why in dict.fromkeys(f.reason for f in faults_in(entry))),
    ]


def describe_enemy(enemy: Enemy) -> str:
    shown = [f"{enemy.stats.get(stat, 0)} {label(stat)}" for stat in BOUGHT if stat != "magic"]
    return ("Boss: " if enemy.boss else "") + ", ".join(shown)


def lines_of(entry: Entry) -> list[str]:
    rules = (titled(rule.title, rule.text) for rule in describe(entry))
    return list(filter(None, [entry.name, describe_kind(entry), *rules, entry.text]))


def searchable(content: Entry | Race | Enemy | Hero) -> str:
    """Returns all the words on the content's page."""
    if isinstance(content, Entry):
        return " ".join(lines_of(content))
    if isinstance(content, Hero):
        return f"{content.name} {content.text} {content.race}"
    parts = content.innate if isinstance(content, Race) else content.abilities
    more = [describe_enemy(content), *content.drops] if isinstance(content, Enemy) else []
    return " ".join([content.name, content.text, *more, *map(searchable, parts)])
