"""Plays the use of tools, spells, consumables and skills outside battle (X6)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, islice
from random import Random

from rules.camp import Outcome, Usable, Using
from rules.dice import Dice, RandomDice
from rules.game import Entrant
from rules.passages import Passage
from rules.refusal import Refusal, refuse_if
from rules.sums import Part
from rules.words import counted, label, listed, with_article, with_the
from rules.zurpg import language
from rules.zurpg.battle.events import AbilityUsed
from rules.zurpg.battle.state import BASIC, Battle, Fighter
from rules.zurpg.content.entries import Entry
from rules.zurpg.engine import abilities, action_steps, numbers
from rules.zurpg.engine.abilities import Ability
from rules.zurpg.engine.evaluate import Context, amount_of
from rules.zurpg.engine.sources import carried, source_key_of
from rules.zurpg.exploring import pools
from rules.zurpg.exploring.room import Room, room_for_reading
from rules.zurpg.language.validation import needs_a_battle, within
from rules.zurpg.outcome.carried_effects import CarriedEffect
from rules.zurpg.projection.dm_notes import without_notes
from rules.zurpg.sheets.sheet import ENDS_THE_SECRET
from rules.zurpg.text.describe import describe_action

_WORK_OUTSIDE = ("tool", "spell", "consumable")


@contextmanager
def _with_tools(battle: Battle, user: Fighter) -> Iterator[None]:
    """Equips the user's tools for the length of the block.

    Ruling: with time to spare, a tool is used straight from the bag.
    """
    labelled = user.equipped
    tools = (ref for ref in carried(battle, user) if battle.entry(ref).kind == "tool" and ref not in labelled)
    user.equipped = [*labelled, *tools]
    yield
    user.equipped = labelled


def _is_outward(action: language.Action) -> bool:
    return bool(action.attack) or action.targets == "enemy"


def _works_outside(battle: Battle, ability: Ability) -> bool:
    source, action = ability.source, ability.action
    if not source.ref or source.ref.startswith(BASIC) or action.charge:  # charging takes turns (T3)
        return False
    entry = battle.entry(source.ref)
    if _is_outward(action):
        return entry.kind in _WORK_OUTSIDE
    # Ruling: a skill that costs nothing and has no limit is for battle, or it would heal without end.
    is_bounded = entry.kind in _WORK_OUTSIDE or action.speed == "outside" or bool(action.magic or action.limit)
    return is_bounded and not any(needs_a_battle(piece, entry.statuses) for piece in within(action))


def _abilities(battle: Battle, user: Fighter) -> list[Ability]:
    return [ability for ability in abilities.abilities_of(battle, user) if _works_outside(battle, ability)]


def _why_not(battle: Battle, user: Fighter, ability: Ability) -> str | None:
    return abilities.why_not_able(battle, user, ability) if user.alive else f"{user.name} is dead."


def _aimed(room: Room, using: Using) -> tuple[Fighter, Ability, list[Fighter]]:
    battle, user = room.battle, room.battle.fighter(using.by)
    with _with_tools(battle, user):
        ability = next((each for each in _abilities(battle, user) if each.id == using.ability), None)
        if ability is None:
            raise Refusal(f"{user.name} no longer has that to use.")
        refuse_if(_why_not(battle, user, ability))
    if _is_outward(action := ability.action):
        return user, ability, []
    if not set(using.at) <= set(battle.fighters):
        raise Refusal("They are no longer in this room.")
    at = [battle.fighters[id] for id in using.at]
    refuse_if(abilities.why_not_aim(battle, user, ability, at))
    return user, ability, at if abilities.takes_a_choice(action) else abilities.within_reach(battle, user, ability)


def _begin(travellers: Sequence[Entrant], using: Using, dice: Dice) -> tuple[Room, Ability, Passage | None]:
    before = Room(travellers, dice)
    _, ability, targets = _aimed(before, using)
    fingerprint = before.battle.fingerprint(ability.source.ref)

    def is_replaced(bearer: str, piece: CarriedEffect) -> bool:
        # Ruling: a use takes the place of the same user's last, or Bonuses would stack without end.
        is_same = (piece.caster, piece.ability) == (using.by, ability.action.name)
        return is_same and piece.fingerprint in (fingerprint, "") and bearer in (target.id for target in targets)

    room = Room(travellers, dice, is_replaced)
    room.fingerprint = fingerprint
    battle, action, user = room.battle, ability.action, room.battle.fighters[using.by]
    at = [battle.fighters[target.id] for target in targets]
    use = abilities.use_of(battle, user, ability, at, alone=len(at) == 1 and action.targets == "several")
    if not _is_outward(action):
        action_steps.pay_and_begin(room.play, ability, use)
        return room, ability, None
    paid = f" for {use.cost} Magic ({user.magic - use.cost} left)" if use.cost else ""
    told = Passage(f"{user.name} uses {action.name} on the surroundings{paid}.", "effect")
    if attack := action.attack:
        own = Part(amount_of(Context(battle, user, ref=use.ref), attack.dice), action.name)
        more = [own, Part(numbers.affinity_bonus(battle, use).dice, "affinity")]
        told.rolls = [pools.roll(room.play, user, attack.roll, use.tags, more)]
        result = counted(told.rolls[0].result, f"{label(attack.roll)} success", f"{label(attack.roll)} successes")
        told.text = f"{told.text[:-1]}: {result}."
    action_steps.pay(room.play, ability, use)
    room.play.events = [event for event in room.play.events if not isinstance(event, AbilityUsed)]
    return room, ability, told


def use(travellers: Sequence[Entrant], using: Using, dice: Dice) -> Outcome:
    room, ability, told = _begin(travellers, using, dice)
    room.run(using.answers)
    return room.outcome(ability.action.name, using.by, told)


def _as_a_tool(battle: Battle, user: Fighter, tool: Entry) -> tuple[Using | None, str | None]:
    """Returns the use that a tool is put to on a door, and why it cannot be. One with no action is only held."""
    with _with_tools(battle, user):
        held = [ref for ref in carried(battle, user) if battle.entry(ref).name == tool.name]
        own = [each for each in _abilities(battle, user) if battle.entry(each.source.ref).name == tool.name]
        ability = max(own, key=lambda each: _is_outward(each.action), default=None)
        if not ability:
            is_held = bool(held) and tool.kind != "consumable"
            return (
                None,
                None if is_held else f"It takes {with_article(tool.name)}, and {user.name} has none to use.",
            )
        at = (user.id,) if abilities.takes_a_choice(ability.action) and not _is_outward(ability.action) else ()
        return Using(user.id, ability.id, at), _why_not(battle, user, ability)


def why_not_use_tool(travellers: Sequence[Entrant], who: str, tool: Entry) -> str | None:
    battle = room_for_reading(travellers).battle
    return _as_a_tool(battle, battle.fighters[who], tool)[1]


def use_tool(travellers: Sequence[Entrant], who: str, tool: Entry, counter: int | None, dice: Dice) -> Outcome:
    """Ruling: a tool that has no roll of its own meets any counter."""
    battle = room_for_reading(travellers).battle
    using, why_not = _as_a_tool(battle, battle.fighters[who], tool)
    refuse_if(why_not)
    if not using:
        shown = [Passage(f"{battle.fighters[who].name} uses {with_the(tool.name)}.", "effect")]
        return Outcome(shown, shown, [], True)
    room, ability, told = _begin(travellers, using, dice)
    is_enough = not (counter and told and told.rolls) or told.rolls[0].result >= counter
    return room.outcome(ability.action.name, who, told, succeeded=is_enough)


def _targets(battle: Battle, user: Fighter, ability: Ability) -> list[tuple[str, tuple[str, ...]]]:
    if _is_outward(action := ability.action):
        return [("On the surroundings", ())]
    if not abilities.takes_a_choice(action):
        if abilities.why_not_aim(battle, user, ability, []):
            return []
        return [("On everyone here" if action.targets == "all" else "Use it", ())]
    reached = [
        target
        for target in abilities.within_reach(battle, user, ability)
        if not abilities.why_not_pick(battle, user, ability, target, alone=True)
    ]
    groups = [[target] for target in reached]
    if action.targets == "several" and len(reached) > 1:
        groups += map(list, islice(combinations(reached, min(action.count, len(reached))), 20))
    return [(f"On {listed(t.name for t in group)}", tuple(t.id for t in group)) for group in groups]


def _with_choices(travellers: Sequence[Entrant], name: str, using: Using) -> list[tuple[str, Using]]:
    """Lists a use once for each answer to its first choice, so that the choice is made with the same tap."""
    question = _begin(travellers, using, RandomDice(Random(0)))[0].run(asks=True)
    if not question:
        return [(name, using)]
    return [(f"{name}: {c.label}", Using(using.by, using.ability, using.at, (c.id,))) for c in question.choices]


def usable_by(travellers: Sequence[Entrant], who: str) -> list[Usable]:
    battle = room_for_reading(travellers).battle
    user, found = battle.fighters[who], {}
    bag = [battle.entry(ref) for ref in carried(battle, user)]
    with _with_tools(battle, user):
        for ability in _abilities(battle, user):
            action, entry = ability.action, battle.entry(ability.source.ref)
            text = describe_action(without_notes(action), entry.statuses, entry.affinity)
            if (key := (source_key_of(battle, ability.source), action.name, text)) in found:
                continue
            why_not = _why_not(battle, user, ability)
            aims = [
                aim
                for name, at in (() if why_not else _targets(battle, user, ability))
                for aim in _with_choices(travellers, name, Using(who, ability.id, at))
            ]
            nobody = "Nobody here has fallen." if action.targets == "fallen" else "There is nobody to use it on."
            why_not = why_not or (None if aims else nobody)
            cost = abilities.cost_of(battle, user, ability)
            if battle.is_secret(ability.source.id):
                text += f" {ENDS_THE_SECRET}"
            found[key] = Usable(action.name, text, cost, bag.count(entry), why_not, tuple(aims))
    return sorted(found.values(), key=lambda usable: bool(usable.why_not))
