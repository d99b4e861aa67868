"""Lists what the engine can tell an ability at each place where one may stand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.zurpg import language
from rules.zurpg.content.entries import Entry
from rules.zurpg.engine.abilities import own_tags
from rules.zurpg.engine.evaluate import asks_about_other
from rules.zurpg.engine.numbers import line_tags
from rules.zurpg.language.terms import AFFINITIES, BOUGHT, ROLLED, STATS
from rules.zurpg.text.hook_phrases import describe_hook

# A kind of thing that happens. It has one choice from each of its groups, and a choice is some tags or none.
Happening = tuple[tuple[str, ...], ...]

SELF, ALLY, ENEMY = frozenset({"self"}), frozenset({"ally"}), frozenset({"enemy"})
ANYONE = SELF | ALLY | ENEMY
ALIVE, DEAD = frozenset({"alive"}), frozenset({"dead"})
DECLARED_TAGS = ("move", "steal", "spot_check", "sneak_up", "field")
# These mark, as if they were tags, what comes from no entry or action, and what happens only outside battle.
NAMELESS, OUTSIDE = "nameless", "outside"
_AT_CAMP: Happening = ((NAMELESS,), (OUTSIDE,))

_KINDS = ("", "spell magical", "consumable", "tool", "one_handed", "two_handed")
_HELD = tuple(f"{kind} {hands}" for kind in ("weapon", "tool") for hands in ("one_handed", "two_handed"))
_ACTION: Happening = (
    (*_KINDS, *_HELD),
    ("", *AFFINITIES),
    ("single", "multiple"),
    *(("", tag) for tag in ("magical", "charged", *DECLARED_TAGS)),
)
_HARMS = ("damaging", "damaging additive", "damaging halved", "damaging neutral")
_UNROLLED: Happening = (*_ACTION, ("attack",), ("melee", "ranged"))
_MAY_COUNTER = ("", "counter")
_SIDES = ("attack_roll", "defence_roll")
FIRST_ATTACK: Happening = (*_UNROLLED, ROLLED, ("", *_HARMS))
ATTACK: Happening = (*FIRST_ATTACK, _MAY_COUNTER)
SUPPORT: Happening = (*_ACTION, ("support",), ("", "self"))
CONTEST: Happening = (*_ACTION, ("contest",), ROLLED)
_BLOW: Happening = (*_UNROLLED, ROLLED, _HARMS, _MAY_COUNTER)
_HURT: Happening = (("effect",), ("", "neutral"), ("", "magical"))
_FALL: Happening = (("neutral fall",), *_AT_CAMP)
_BONUS: Happening = (STATS, ("boost", "penalty"))
_CHECK: Happening = (ROLLED, ("", "tool"), ("", "jump", "fall", "lift"), *_AT_CAMP)
_OPPOSED: Happening = (
    ROLLED,
    ("", "tool"),
    ("contest",),
    ("spot_check", "sneak_up", "steal"),
    _SIDES,
    *_AT_CAMP,
)
_PLAIN: Happening = ()
_DAMAGE = tuple((*each, ("", "lethal")) for each in (_BLOW, _HURT, _FALL))
_DEATH = (*((*each, ("lethal",)) for each in (_BLOW, _HURT, _FALL)), _PLAIN)

_ROLLS = ("magic_cost", "stat", "margin", "self successes", "other successes")
_LANDED = (*_ROLLS, "amount", "damage_before_armor")


@dataclass(frozen=True)
class Place:
    happenings: tuple[Happening, ...] = ()  # none if nothing is happening, so that no tag can be asked about
    others: frozenset[str] = frozenset()  # what the other party may be to the owner
    knows: tuple[str, ...] = ()  # of what only some moments have: numbers, a "stat" and a "duration"
    words: str = "here"
    hook: str = ""
    names: tuple[str, ...] = ()  # what the happening is called, if that is certain
    may_be_own: bool = True  # it may come from the owner's entry
    foreign_tags: frozenset[str] = frozenset()  # which nothing has that comes from the owner's entry
    my_life: frozenset[str] = ALIVE
    other_life: frozenset[str] = ALIVE
    defender: language.Whose | None = None
    victim: language.Whose | None = None  # of damage that has yet to land
    givers: frozenset[str] = frozenset()  # what the giver may be to the owner, if there is one
    giver_life: frozenset[str] = ALIVE | DEAD  # if the giver is a third party
    is_other_the_giver: bool = False
    even_if_dead: bool = False
    is_choosers: bool = False  # "self" is whoever a choice was put to, and not the owner
    is_in_option: bool = False  # and this stands in the option that they chose, not in an attack that it starts
    is_free: bool = False  # what is happening costs no Magic
    is_outside: bool = False  # of any battle
    has_another_enemy: bool = True
    is_on_all: bool = False  # the other party is all of `others` at once
    my_turn: bool | None = None  # if that is certain
    other_turn: bool | None = None
    own_names: tuple[str, ...] = ()  # the entry's, and that of the action or the status that this is in
    answers: tuple[tuple[language.Condition, bool], ...] = ()  # of the conditions that were met to get here
    done: tuple[language.Effect, ...] = ()  # the effects that have surely been played
    emptied: frozenset[str] = frozenset()  # of "self", "ally" and "enemy": those of whom none is left standing

    @property
    def is_an_attack(self) -> bool:
        return bool(self.happenings) and all(("attack",) in each for each in self.happenings)


def may_have(happening: Happening, *tags: str) -> bool:
    return any(tag in choice.split() for group in happening for choice in group for tag in tags)


def _off_the_field(happening: Happening) -> Happening:
    return tuple(group for group in happening if "field" not in group)


def _clock(turn: bool) -> Place:
    return Place((((NAMELESS,),),), SELF, my_turn=turn, other_turn=turn)


def _attacking(knows: tuple[str, ...], other_life: frozenset[str] = ALIVE) -> Place:
    return Place((ATTACK,), ENEMY, knows, other_life=other_life, defender="other")


def _defending(knows: tuple[str, ...], happening: Happening = ATTACK) -> Place:
    return Place((happening,), ENEMY, knows, defender="self", may_be_own=False)


# For whoever the hook happens to.
_HOOKS: dict[language.Hook, Place] = {
    "battle_start": _clock(turn=False),
    "round_start": _clock(turn=False),
    "round_end": _clock(turn=False),
    "turn_start": _clock(turn=True),
    "turn_end": _clock(turn=True),
    "charged": Place((_PLAIN,), SELF, ("amount",), my_turn=True, other_turn=True),
    "spent_magic": Place(
        (
            *((*each, ("magical",)) for each in ((*_UNROLLED, _MAY_COUNTER), SUPPORT, (*_ACTION, ("contest",)))),
            _PLAIN,
        ),
        SELF,
        ("amount",),
    ),
    "declaring": Place((ATTACK,), ENEMY, ("magic_cost",)),
    "acting": Place((ATTACK, SUPPORT), ANYONE, ("magic_cost",)),
    "targeted": _defending(("magic_cost", "stat")),
    "attacking": _attacking(("magic_cost",)),
    "rolled_against": _defending(("magic_cost", "stat", "other successes")),
    "losing": Place(((*ATTACK, _SIDES), (*CONTEST, _SIDES)), ENEMY, _ROLLS),
    "hitting": _attacking(_ROLLS),
    "being_hit": _defending(_ROLLS),
    "receiving_effect": Place((_off_the_field(ATTACK), _off_the_field(SUPPORT)), ANYONE, ("magic_cost",)),
    "hit": _attacking(_LANDED, ALIVE | DEAD),
    "was_hit": _defending(_LANDED),
    "missed": _attacking(_ROLLS),
    "blocked": _defending(_ROLLS),
    "defended": _defending(_ROLLS),
    "attacked": _attacking(_ROLLS, ALIVE | DEAD),
    "countering": _defending(_ROLLS, FIRST_ATTACK),
    "taking_damage": Place(_DAMAGE, ANYONE, _LANDED, victim="self"),
    "damaged": Place(_DAMAGE, ANYONE, _LANDED),
    "dealt_damage": Place(_DAMAGE[:2], ALLY | ENEMY, _LANDED, other_life=ALIVE | DEAD),
    "lost_hearts": Place((*_DAMAGE, _PLAIN), ANYONE, _LANDED),
    "recovered": Place((_PLAIN,), ANYONE, ("amount",)),
    "gained_bonus": Place((_BONUS,), ANYONE, ("amount", "stat", "duration")),
    "stat_fell": Place(((BOUGHT, (NAMELESS,)),), SELF, ("amount", "stat")),
    "killed": Place((*_DEATH[:2], _PLAIN), ALLY | ENEMY, _LANDED, other_life=DEAD),
    "died": Place(_DEATH, ANYONE, _LANDED, my_life=DEAD),
}
_MAY_KILL = ("was_hit", "damaged", "defended")
_OWN_DOING = ("charged", "spent_magic", "declaring", "acting", "dealt_damage", "killed")


def _watching(hook: language.Hook, watch: str) -> Place:
    """Returns the place of an onlooker's trigger, whose other party is whoever the hook happens to."""
    own = _HOOKS[hook]
    is_party = watch == "enemy" and hook != "killed"  # the owner may be the one who attacks or defends against it
    knows = [each for each in own.knows if not each.endswith("successes")]
    if "self successes" in own.knows:
        knows.append("other successes")
    if "other successes" in own.knows and is_party:
        knows.append("self successes")
    is_subjects_doing = hook in _OWN_DOING or own.defender == "other"
    return replace(
        own,
        others=ALLY if watch == "ally" else ENEMY,
        knows=tuple(knows),
        may_be_own=not is_subjects_doing and (is_party or own.others != ENEMY),
        my_life=ALIVE,
        other_life=own.my_life | DEAD if hook in _MAY_KILL else own.my_life,
        defender="other" if own.defender == "self" else None,
        victim="other" if own.victim else None,
        my_turn=False if own.my_turn is not None and hook != "battle_start" else None,
        other_turn=own.my_turn,
    )


def of_trigger(trigger: language.Trigger) -> list[Place]:
    """Returns one place for each kind of fighter that the trigger may watch."""
    own = _HOOKS[trigger.on]
    if trigger.even_if_dead and trigger.on in _MAY_KILL:
        own = replace(own, my_life=ALIVE | DEAD)
    places = {"self": own, "ally": _watching(trigger.on, "ally"), "enemy": _watching(trigger.on, "enemy")}
    found = (
        [places[trigger.watch]]
        if trigger.watch != "anyone"
        else [places["ally"], places["enemy"], _as_subject(own)]
    )
    even_if_dead = trigger.even_if_dead or trigger.on == "died"
    words = f"in a trigger that fires {describe_hook(trigger.on, trigger.watch)}"
    return [replace(place, words=words, hook=trigger.on, even_if_dead=even_if_dead) for place in found]


def _as_subject(own: Place) -> Place:
    """Returns the place of a trigger that watches anyone, when the hook happens to its own owner.

    The owner is then its own other party.
    """
    knows = tuple(each for each in own.knows if each != "other successes" or "self successes" in own.knows)
    defender: language.Whose | None = "other" if own.defender == "self" else None
    return replace(own, others=SELF, knows=knows, other_life=own.my_life, defender=defender)


def _happening_of(action: language.Action, entry: Entry | None) -> Happening:
    spread = {"several": ("single", "multiple"), "all": ("multiple",)}.get(action.targets, ("single",))
    if action.targets == "all" and action.attack and action.contest == "none":
        spread = ("single", "multiple")  # as a counter or a follow-up, it is aimed at one
    groups: list[tuple[str, ...]] = [(" ".join((*own_tags(action, entry), "this")),), spread]
    rolls = [attack for attack in (action.attack, *action.then) if attack]
    if action.contest != "none":
        groups.append(tuple(attack.roll for attack in rolls))
    elif rolls:
        groups += [tuple(" ".join((each.roll, *line_tags(each.damage))) for each in rolls), _MAY_COUNTER]
    elif action.targets == "self":
        groups.append(("self",))
    elif action.targets in ("one", "several"):
        groups.append(("", "self"))
    return tuple(groups)


def targets_of(action: language.Action) -> frozenset[str]:
    if action.attack:
        return ENEMY
    aims = {"self": SELF, "field": SELF, "ally": ALLY, "fallen": ALLY, "enemy": ENEMY, "anyone": ALLY | ENEMY}
    return aims.get(action.targets, SELF | ALLY)


def of_aim(action: language.Action) -> Place:
    """Gives the place where an action's own conditions are read, before anything is happening."""
    life = DEAD if action.targets == "fallen" else ALIVE
    place = Place(others=targets_of(action), other_life=life, words="before an action is used")
    if action.speed == "any_time" or (action.attack and action.contest == "none"):  # it may be a counter
        return place
    if action.speed == "outside":
        return replace(place, is_outside=True)
    if place.others == SELF | ALLY:
        return replace(place, my_turn=True)
    return replace(place, my_turn=True, other_turn=place.others == SELF)


def of_action(action: language.Action, entry: Entry | None, is_miss: bool = False) -> Place:
    """Returns the place of an action's effects. `entry` is None if a status grants it."""
    knows: Iterable[str] = ("magic_cost",)
    if action.attack:
        is_blow = not (is_miss or action.wins_needed) and action.contest == "none"
        knows = _LANDED if is_blow and any(each.damage != "none" for each in action.rolls) else _ROLLS
    picks_some = asks_about_other(*action.aim_when, *action.when, *action.unless)
    return replace(
        of_aim(action),
        happenings=(_happening_of(action, entry),),
        knows=tuple(knows),
        is_free=not action.magic,
        words="in this action",
        is_on_all=action.targets == "all" and not picks_some and (action.contest != "none" or not action.attack),
        has_another_enemy=action.contest == "none" or action.targets != "all",
        defender="other" if action.attack and action.contest == "none" else None,
    )


def of_performed(attack: language.Attack, entry: Entry | None, is_counter: bool) -> Place:
    """Gives the place of a performed attack's effects. Where it stands decides whether it is a counter."""
    place = of_action(language.Action("Performed", attack), entry)
    groups = [group for group in place.happenings[0] if group != _MAY_COUNTER]
    if is_counter:
        groups.append(("counter",))
    return replace(place, happenings=(tuple(groups),))


def of_dice(aim: Place) -> Place:
    return replace(aim, knows=(), words="before the dice are rolled")


_ROLLING = ((*ATTACK, _SIDES), (*CONTEST, _SIDES))
_BEFORE_ARMOR = (*_ROLLS, "damage_before_armor")


def _rolled(stat: str, checks: tuple[str, ...], contests: tuple[str, ...]) -> Place:
    """Returns the place where a stat is read: any roll in battle, and its own kinds of check outside one."""
    own: Happening = ((stat,), ("", "tool"), *_AT_CAMP)
    return Place((*_ROLLING, (*own, ("", *checks)), (*own, ("contest",), contests, _SIDES)), ENEMY)


_MODIFIERS: dict[str, Place] = {
    "power": _rolled("power", ("lift",), ("steal",)),
    "courage": _rolled("courage", ("jump", "fall"), ("steal",)),
    "wisdom": _rolled("wisdom", (), ("spot_check", "sneak_up", "steal")),
    "initiative": Place(is_outside=True),
    "initiative_dice": Place(is_outside=True),
    "attack_dice": Place(((*ATTACK, ("attack_roll",)),), ENEMY, defender="other"),
    "dice": Place(((*ATTACK, ("attack_roll",)),), ENEMY, defender="other"),
    "defense_dice": Place(((*ATTACK, ("defence_roll",)),), ENEMY, defender="self", may_be_own=False),
    "damage": Place(((*_BLOW, ("attack_roll",)),), ENEMY, _ROLLS[2:], defender="other"),
    "armor": Place(
        ((*_UNROLLED, ROLLED, _HARMS[:-1], _MAY_COUNTER), (("effect",), ("", "magical"))), ANYONE, _BEFORE_ARMOR
    ),
    "damage_taken": Place((_BLOW, _HURT, _FALL), ANYONE, _BEFORE_ARMOR),
    "successes": Place(_ROLLING, ENEMY),
    "contest_dice": Place((_ROLLING[1], _OPPOSED), ENEMY),
    "check_dice": Place((_CHECK, _OPPOSED), ENEMY, is_outside=True),
    "check_successes": Place((_CHECK, _OPPOSED), ENEMY, is_outside=True),
    "magic_cost": Place((*((*each, ("magical",)) for each in (FIRST_ATTACK, SUPPORT, CONTEST)), _PLAIN)),
    "bonus_received": Place((_BONUS,), ANYONE, ("amount",)),
    "healing_received": Place((_PLAIN,), ANYONE),
    "effect_size": Place((ATTACK, SUPPORT, CONTEST), ANYONE, _LANDED),
}


def of_modifier(modifier: language.Modifier) -> Place:
    return replace(_MODIFIERS.get(modifier.change, Place()), words="when this number is read")
