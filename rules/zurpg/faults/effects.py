"""Whether effects can do, at a place, what their card says."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from rules.zurpg import language as say
from rules.zurpg.entries import Entry
from rules.zurpg.faults import places
from rules.zurpg.faults.conditions import Fault, Path, amount_faults, guard_faults, span_of
from rules.zurpg.faults.places import ALIVE, ALLY, ANYONE, DEAD, ENEMY, SELF, Place
from rules.zurpg.language.effects import BETWEEN_TWO, GROUPS, UNAIMED, is_the_owners
from rules.zurpg.statuses import COMMON
from rules.zurpg.terms import Tag
from rules.zurpg.validation import needs_a_battle

_WHOM: Mapping[say.Who, frozenset[str]] = {
    "self": SELF,
    "allies": SELF | ALLY,
    "an_ally": SELF | ALLY,
    "other_allies": ALLY,
    "enemies": ENEMY,
    "an_enemy": ENEMY,
    "another_enemy": ENEMY,
    "kin": SELF | ALLY,
}
_NO_TURN = ("battle_start", "round_start", "round_end")


def _whom(place: Place, effect: say.Effect) -> frozenset[str]:
    return place.others if effect.to == "other" else _WHOM.get(effect.to, ANYONE)


def _life(place: Place, effect: say.Effect) -> frozenset[str]:
    """What its recipients may be."""
    if effect.to == "self" or (effect.to == "other" and place.others == SELF):
        return place.my_life
    return {"other": place.other_life, "a_fallen": DEAD}.get(effect.to, ALIVE | DEAD)


def _why_not_aimed(place: Place, effect: say.Effect) -> str | None:
    whom, life = _whom(place, effect), _life(place, effect)
    if effect.to == "giver" and not place.has_giver:
        return "Only a status has a giver. Choose someone else, or move this into a status."
    if effect.to == "another_enemy" and not place.has_another_enemy:
        return "This action is aimed at every enemy already, so there is never one more."
    if place.is_outside and (whom == ENEMY or needs_a_battle(effect, {})):
        return "This needs a battle, but it would play only outside one."
    if isinstance(effect, say.Revive):
        return None if "dead" in life else f"That fighter is never dead {place.words}, so cannot be revived."
    if not life:
        return "That fighter has left the battle by now, so this would never reach them."
    if "alive" not in life:
        return f"That fighter is dead {place.words}, and only a revival reaches the dead."
    if isinstance(effect, BETWEEN_TWO) and whom == SELF:
        return f"This needs a second fighter, but {place.words} it is aimed at its own user."
    if isinstance(effect, say.Cover):
        if "ally" not in whom or effect.to == "everyone":
            return "Only an ally can cover or be covered."
        if effect.reverse and effect.to in GROUPS:
            return "Only one fighter at a time can cover someone. Choose one."
    if isinstance(effect, say.FollowUp) and ("enemy" not in whom or effect.to == "everyone"):
        return "A follow-up attack can be aimed only at enemies."
    return None


def _is_empty(place: Place, effect: say.Effect) -> bool:
    def can_be_positive(*amounts: say.Amount) -> bool:
        return all(span_of(place, amount)[1] > 0 for amount in amounts if amount) and any(amounts)

    match effect:
        case say.Heal(hearts, magic) | say.Siphon(hearts, magic):
            return not can_be_positive(hearts, magic)
        case say.Damage(amount) | say.Drain(amount) | say.Revive(amount):
            return not can_be_positive(amount)
    return False


def _lasts_of(entry: Entry, effect: say.Effect) -> object:
    if isinstance(effect, say.Give):
        return effect.lasts or (COMMON.get(effect.status) or entry.statuses[effect.status]).lasts
    if isinstance(effect, say.RerollPoints):
        return "round" if effect.temporary else "battle"
    return effect.lasts if isinstance(effect, say.Bonus) else None


def _why_not_lasting(place: Place, lasts: object) -> str | None:
    if lasts == "turn" and place.hook in _NO_TURN:
        return f"It cannot last until the turn ends, since it is nobody's turn {place.words}."
    if (lasts, place.hook) in (("turn", "turn_end"), ("round", "round_end")):
        return f"It would end as soon as it began, since the {lasts} is ending. Make it last longer."
    if lasts == "same" and "duration" not in place.knows:
        return "It can last “the same” only in a trigger that fires after someone gets a Bonus."
    return None


def _why_idle(place: Place, effect: say.Effect, entry: Entry) -> str | None:
    if _is_empty(place, effect):
        return "This needs an amount above 0, and none below."
    needs_life = (say.Siphon, say.Transfer, say.Cover, say.Steal, say.Release)
    if isinstance(effect, needs_life) and "alive" not in place.my_life:
        return f"The dead cannot do this, and its user is dead {place.words}."
    match effect:
        case say.Adjust(0, 0, None, 0, 1, None):
            return "This changes nothing. Give it dice, successes, a stat to defend with or a change of damage."
        case say.Remove((), (), _, "none"):
            return "This removes nothing. Give it statuses, categories or Bonuses to remove."
        case say.Bonus(amount=0):
            return "A Bonus of 0 changes nothing."
        case say.Bonus(stat="same") if "stat" not in place.knows:
            return f"There is no “same” stat {place.words}. Choose a stat."
        case say.Bonus(stat="initiative") if place.hook in say.CLOCK_HOOKS and place.hook != "battle_start":
            return "Initiative has been rolled by then, so a Bonus to it would change nothing."
        case say.Release() if place.hook == "battle_start" and place.others == SELF:
            return "Nothing has been stored yet when its user enters a battle."
        case say.ExtraAction() if _whom(place, effect) == SELF and place.my_turn is False:
            if place.hook not in say.CLOCK_HOOKS:
                return f"It is never its user's turn {place.words}, so the action could not be taken."
        case say.Note(text) if not text.strip():
            return "Write what the DM is to be told."
        case say.FollowUp(tags) if not _is_an_attack(tags):
            return "No attack that needs no charge has all of these tags."
        case say.Repeat() if place.defender is None and not place.hook:
            return "A contest strikes nobody, so there is no attack to repeat."
        case say.Give(key) if entry.kind == "consumable" and not place.hook and effect.to in ("self", "other"):
            if key in entry.statuses and entry.statuses[key].upkeep and "self" in _whom(place, effect):
                return "A status with an upkeep ends with its item, and a consumable is gone once it is used."
    return _why_not_lasting(place, _lasts_of(entry, effect))


def _is_an_attack(tags: Sequence[Tag]) -> bool:
    guard = say.Guarded(when=tuple(say.Tagged((tag,)) for tag in tags), unless=(say.Tagged(("charged",)),))
    return not any(guard_faults(Place((places.FIRST_ATTACK,)), guard, ()))


def attack_faults(place: Place, attack: say.Attack, path: Path) -> Iterator[Fault]:
    yield from amount_faults(places.of_dice(place), attack.dice, (*path, "dice"))


def _inner_faults(place: Place, effect: say.Effect, entry: Entry, path: Path) -> Iterator[Fault]:
    if isinstance(effect, say.Perform):
        inside = places.of_action(say.Action(entry.name, effect.attack), None if place.has_giver else entry)
        inside = replace(
            inside, others=_whom(place, effect) - SELF, my_life=place.my_life, has_giver=place.has_giver
        )
        yield from attack_faults(inside, effect.attack, (*path, "attack"))
        yield from effects_faults(inside, effect.effects, entry, (*path, "effects"))
    if isinstance(effect, say.Choose):
        owners = choosers = place
        if effect.to != "self":
            owners = place if effect.to == "other" else _facing(place, _whom(place, effect))
            owners = replace(owners, other_life=ALIVE)
            choosers = _swapped(owners)
        for n, option in enumerate(effect.options):
            for m, each in enumerate(option.effects):
                inside = owners if is_the_owners(each) else choosers
                is_owner = each.to == "giver" and inside is not owners and not place.has_giver
                aimed = structs.replace(each, to="other") if is_owner else each
                if each.to == effect.to == "giver":
                    aimed = structs.replace(each, to="self")
                yield from _effect_faults(inside, aimed, entry, (*path, "options", n, "effects", m), None)
                if isinstance(each, say.Kill | say.Damage):
                    owners, choosers = (_after(side, each) for side in (owners, choosers))


def _facing(place: Place, whom: frozenset[str]) -> Place:
    """With someone else as the other party."""
    defender = place.defender if place.defender == "self" else None
    is_not_theirs = place.hook in ("round_start", "round_end") or (place.my_turn and "self" not in whom)
    return replace(place, others=whom, defender=defender, other_turn=False if is_not_theirs else None)


def _swapped(place: Place) -> Place:
    """As the other party sees it."""
    swap = {"self successes": "other successes", "other successes": "self successes"}
    defender: say.Whose | None = None if not place.defender else "other" if place.defender == "self" else "self"
    return replace(
        place,
        knows=tuple(swap.get(each, each) for each in place.knows),
        my_life=place.other_life,
        other_life=place.my_life,
        my_turn=place.other_turn,
        other_turn=place.my_turn,
        defender=defender,
        has_giver=True,
    )


def _effect_faults(
    place: Place, effect: say.Effect, entry: Entry, path: Path, around: say.Guarded | None
) -> Iterator[Fault]:
    yield from guard_faults(place, effect, path, around)
    place = places.given(place, effect)
    for name, value in structs.asdict(effect).items():
        if isinstance(value, say.Measure):
            yield from amount_faults(place, value, (*path, name))
    is_field = isinstance(effect, say.Give) and (COMMON.get(effect.status) or entry.statuses[effect.status]).field
    if is_field or isinstance(effect, UNAIMED):
        if effect.to not in ("other", "self") and not (is_field and effect.to == "everyone"):
            yield Fault((*path, "to"), "This effect is not aimed at anyone, so leave out whom it is for.")
    elif reason := _why_not_aimed(place, effect):
        yield Fault((*path, "to"), reason)
        return
    if reason := _why_idle(place, effect, entry):
        yield Fault(path, reason)
    yield from _inner_faults(place, effect, entry, path)


def _after(place: Place, effect: say.Effect) -> Place:
    """Who may be alive or dead once it has been played."""
    is_sure = not (effect.when or effect.unless)
    lives = {"self": place.my_life, "other": place.other_life}
    for who, life in lives.items():
        is_named = effect.to == who or (effect.to in lives and place.others == SELF)
        if isinstance(effect, say.Revive):
            lives[who] = life | ALIVE
        elif isinstance(effect, say.Kill | say.Damage | say.Siphon | say.Perform) and (
            place.hook or who == "self"
        ):
            lives[who] = life | DEAD  # P1 keeps an action from reviving a target that it has killed
        elif isinstance(effect, say.Leave) and is_named and is_sure:
            lives[who] = frozenset()
    return replace(place, my_life=lives["self"], other_life=lives["other"])


def effects_faults(
    place: Place, effects: Sequence[say.Effect], entry: Entry, path: Path, around: say.Guarded | None = None
) -> Iterator[Fault]:
    for n, effect in enumerate(effects):
        yield from _effect_faults(place, effect, entry, (*path, n), around)
        place, around = _after(place, effect), around and _tags_only(around)


def _tags_only(guard: say.Guarded) -> say.Guarded:
    """An effect may change whatever else the trigger asked about."""
    when, unless = ((each for each in side if isinstance(each, say.Tagged)) for side in (guard.when, guard.unless))
    return say.Guarded(when=tuple(when), unless=tuple(unless))
