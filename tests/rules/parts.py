"""Entries of one part each, made from the language's own types."""

from itertools import product
from typing import NamedTuple, get_args

import msgspec
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from msgspec import structs

from rules.zurpg import language as say
from rules.zurpg.entries import Entry
from rules.zurpg.faults import faults_in
from rules.zurpg.terms import ROLLED, Tag
from rules.zurpg.validation import within
from tests.rules import rehearsals
from tests.rules.deeds import DEED, FOES, KIN, OWN_REHEARSALS, PARTY, REHEARSALS, Wish


def choices(kind, field=None):
    """The values of a Literal, or of a field that is one."""
    info = msgspec.inspect.type_info(kind)
    info = next(each.type for each in info.fields if each.name == field) if field else info
    return sorted(info.values)


HOOKS, WHO, WATCHES = choices(say.Hook), choices(say.Who), choices(say.Trigger, "watch")
WHOSE = choices(say.Whose)
MEASURES = [
    say.Measure(of, whose, "camouflage" if of == "stacks" else None)
    for of in choices(say.Quantity)
    for whose in WHOSE
]
MARK = say.Bonus("armor", 3)
EFFECTS = [
    say.Damage(2),
    say.Damage(4, neutral=False),
    say.Heal(2),
    say.Heal(magic=2),
    say.Heal(),
    say.Siphon(2),
    say.Drain(2),
    say.Transfer("hearts"),
    say.Transfer("magic"),
    MARK,
    say.Bonus("same", 2),
    say.Bonus("armor", 3, "same"),
    say.Bonus("armor", 3, "turn"),
    say.Give("cursed"),
    say.Give("whirlwind"),
    say.Remove(categories=("fire",)),
    say.Remove(bonuses="boosts"),
    say.Remove(),
    say.End(),
    say.Revive(3),
    say.Kill(),
    say.Leave(),
    say.RerollPoints(temporary=False),
    say.ExtraAction(),
    say.Cover(),
    say.Cover(reverse=True),
    say.Steal(),
    say.Summon(),
    say.Store(),
    say.Release(),
    say.Adjust(),
    say.Adjust(dice=2),
    say.Adjust(successes=1),
    say.Adjust(defend_with="wisdom"),
    say.Adjust(damage=2),
    say.Adjust(times=0.5),
    say.Adjust(at_most=1),
    say.Cancel(),
    say.Delay(),
    say.Reroll(),
    say.Repeat(),
    say.FollowUp(),
    say.Perform(say.Attack()),
    say.Note("A bell rings."),
]
CONDITIONS = [
    *(say.Tagged((tag,)) for tag in choices(Tag)),
    *(say.Has("camouflage", who) for who in WHOSE),
    *(say.State(state, who) for state in choices(say.State, "state") for who in WHOSE),
    *(say.Attuned("fire", who) for who in WHOSE),
    *(say.Compare(measure, at_least=1) for measure in MEASURES),
    say.Using(DEED),
    say.Either((say.Tagged(("melee",)), say.Tagged(("melee", "lift")))),
]
ATTACK = say.Attack()
ACTIONS = [
    *(say.Action("Probe", targets=targets, magic=1) for targets in choices(say.Action, "targets")),
    *(say.Action("Probe", ATTACK, targets=targets, magic=1) for targets in ("one", "several", "all")),
    say.Action("Probe", say.Attack(hits=2), wins_needed=2, magic=1),
    *(say.Action("Probe", ATTACK, contest=contest, targets="all", magic=1) for contest in ("all", "average")),
]
LISTS = ("effects", "on_miss", "further_effects", "with_affinity")
NEVER = say.Compare(say.Measure("round"), at_least=9999)


def covers_the_language():
    sampled = {type(each) for each in (*EFFECTS, *CONDITIONS)} | {say.Choose}
    return sampled == {*get_args(say.Effect), *get_args(say.Condition)}


class Part(NamedTuple):
    """`home` is a trigger, an action or a modifier, which the effect and the condition are put into."""

    home: object
    effect: object = None
    condition: object = None
    unless: bool = False
    on_effect: bool = False  # the condition is the effect's own
    list: str = "effects"
    chosen_by: str = ""  # the effect is the first option of a choice, which is put to them
    in_status: bool = False

    def _guarded(self, piece):
        condition = self.condition
        if self.unless and isinstance(condition, say.Compare):
            condition = structs.replace(condition, at_least=999)
        if self.unless and isinstance(condition, say.Using):
            condition = say.Using("Something else")
        return (
            structs.replace(piece, **{"unless" if self.unless else "when": (condition,)}) if condition else piece
        )

    def entry(self, is_live=True):
        """Raises if the language itself has no place for it."""
        home = self.home if self.on_effect else self._guarded(self.home)
        if isinstance(home, say.Modifier):
            rules = {"modifiers": (home,) if is_live else ()}
        else:
            effect = self._guarded(self.effect) if self.on_effect else self.effect
            effect = effect if is_live else structs.replace(effect, when=(NEVER,))
            if self.chosen_by:
                effect = say.Choose((say.Branch("This", (effect,)), say.Branch("That")), to=self.chosen_by)
            value = {"further_effects": ((effect,),), "with_affinity": say.AffinityBonus(effects=(effect,))}
            home = structs.replace(home, **{self.list: value.get(self.list, (effect,))})
            rules = {"triggers" if isinstance(home, say.Trigger) else "actions": (home,)}
        if self.in_status:
            giving = say.Action("Bestow", targets="anyone", magic=1, effects=(say.Give("own"),))
            rules = {"actions": (giving,), "statuses": {"own": say.Status("Probing", **rules)}}
        if self.wish.tag == "this" and "actions" not in rules:
            rules["actions"] = (say.Action("Own", ATTACK),)
        entry = {"name": "Probe", "kind": "skill", "affinity": "spirit", **msgspec.to_builtins(rules)}
        return msgspec.convert(entry, Entry)

    @property
    def wish(self):
        changed = getattr(self.home, "change", "")
        asked = self._asked
        return asked._replace(rolled=changed if changed in ROLLED else "", state=asked.state or changed)

    @property
    def _asked(self):
        match self.condition:
            case say.Tagged(tags) | say.Either((say.Tagged(tags), _)):
                return Wish(tags[0], self.unless, "lethal" if tags[0] == "lethal" else "")
            case say.State(state):
                return Wish(state=state)
            case say.Compare(measure):
                return Wish(state=measure.of)
            case say.Has() | say.Attuned():
                return Wish(state=type(self.condition).__name__.lower())
        measures = [each for each in within(self.effect or self.home) if isinstance(each, say.Measure)]
        return Wish(state=measures[0].of) if measures else Wish()

    @property
    def is_accepted(self):
        try:
            return not faults_in(self.entry())
        except ValueError:
            return False

    def _reaches_whom_it_names(self, lines, standing):
        to = self.effect.to if self.effect and not self.chosen_by else ""
        is_aimed = not isinstance(self.effect, say.Give) or self.effect.status != "whirlwind"
        groups = {"allies": PARTY, "other_allies": PARTY, "enemies": FOES, "everyone": PARTY + FOES, "kin": KIN}
        if to not in groups or not is_aimed:
            return True
        is_revival = isinstance(self.effect, say.Revive)
        named = {name for name in groups[to] if name != "Ana" and (name in standing) != is_revival}
        strangers = (
            set(PARTY + FOES) - set(groups[to]) - {"Ana", "Orc", "Bo", "Imp", "Dov"}
        )  # deeds and victories name these
        told = " ".join(line for line in lines if "Initiative:" not in line)
        return all(name in told for name in named) and not any(name in told for name in strangers)

    def witness(self):
        """A rehearsal in which it plays, on all whom it names; or None."""
        entry, without = self.entry(), self.entry(is_live=False)
        home = self.home
        kind = (home.on, home.watch) if isinstance(home, say.Trigger) else getattr(home, "change", "action")
        order = _ORDER.setdefault(kind, list(OWN_REHEARSALS if kind == "action" else REHEARSALS))
        primings = [()]
        if self.wish.state:
            primings += [("Ana", "Bo", "Orc"), ("Ana",), ("Orc",), ("Bo",), (*PARTY[1:], *FOES), ("Cy", "Elk")]
        asks_for_giver = "giver" in (self.chosen_by, self.effect and self.effect.to)
        for rehearsal in order:
            for primed, giver in product(primings, ("Bo", "Orc", "Cy", "Dov") if asks_for_giver else ("Bo",)):
                added, lost, standing = rehearsals.difference(
                    rehearsal._replace(primed=primed, giver=giver), self.wish, entry, without
                )
                if (added or lost) and self._reaches_whom_it_names(added, standing):
                    order.insert(0, order.pop(order.index(rehearsal)))  # the next part like it tries this first
                    return rehearsal
        return None


SEEDED = settings(
    derandomize=True,
    database=None,
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
_ORDER = {}


def trigger(hook, watch="self", **more):
    return say.Trigger(hook, (MARK,), watch, **more)


@st.composite
def parts(draw):
    def some(values):
        return draw(st.sampled_from(values))

    def seldom():
        return draw(st.integers(0, 4)) == 4

    guard = {"condition": some(CONDITIONS), "unless": seldom()} if draw(st.booleans()) else {}
    kind = some(["trigger"] * 6 + ["action"] * 3 + ["modifier"])
    if kind == "modifier":
        change = some([{"add": 2}, {"times": 2}, {"add": some(MEASURES)}] if not guard else [{"add": 2}])
        return Part(say.Modifier(some(choices(say.Changeable)), **change), **guard)
    effect = say.Bonus("armor", some(MEASURES)) if not guard and seldom() else some(EFFECTS)
    effect = structs.replace(effect, to=some(["other", "self"] * 3 + WHO))
    more = {"on_effect": draw(st.booleans()), "chosen_by": some(WHO) if seldom() else "", "in_status": seldom()}
    if guard.get("condition") == say.Tagged(("this",)):  # a rehearsal has no deed from the giver's entry
        more["in_status"] = False
    if kind == "action":
        return Part(some(ACTIONS), effect, **guard, list=some(LISTS), **more)
    home = trigger(some(HOOKS), some(["self"] * 2 + WATCHES), optional=seldom(), even_if_dead=seldom())
    return Part(home, effect, **guard, **more)
