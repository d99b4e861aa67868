"""This module keeps the orders that the DM has given to like foes.

An order changes no rule. It is an ordinary command, stored until its foe's turn comes. Only the DM knows of it.

`Battle.orders` has the orders by fighter. Under `_STEPS` it also has the number of each step at which an order was
given or was due, so that Undo can take back a whole order.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db.models import Q
from msgspec import Struct, structs

from combat.models import Battle
from rules.game import Viewer
from rules.shown import BattleView, FighterView, Option
from rules.words import listed, unnumbered

_STEPS = "steps"  # no fighter has this id


class Order(Struct, frozen=True):
    command: str  # as JSON
    label: str
    round: int
    given_at: int = 0  # the number of its leader's step
    why_not: str = ""  # set once the rules have refused it; its foe then waits for the DM


def label_of(command: Any, options: Sequence[Option], view: BattleView) -> str:
    """Returns a command in the words of the option that it is, or a blank if it is none of these."""
    plain = structs.replace(command, end_turn=False) if hasattr(command, "end_turn") else command
    for option in options:
        for aim in option.aims:
            is_picked = option.pick > 1 and aim.command.ability == getattr(plain, "ability", "")
            if aim.command == plain or is_picked:
                names = {each.id: each.name for each in view.order}
                at = listed(names.get(id, id) for id in plain.at) if option.pick > 1 else aim.label
                is_whole = option.name in at or option.group == "answer"
                return at if is_whole else f"{option.name}: {at}"
    return ""


def _is_the_dms(battle: Battle, fighter: str) -> bool:
    return fighter not in battle.played and not battle.is_automatic(fighter)


def _by_fighter(battle: Battle) -> dict[str, Any]:
    return {id: order for id, order in battle.orders.items() if id != _STEPS}


def _note_step(battle: Battle, number: int, given_at: int) -> None:
    battle.orders.setdefault(_STEPS, {})[str(number)] = given_at


def standing(battle: Battle) -> dict[str, Order]:
    """Returns the orders by fighter, less those of any that a player or the autopilot has since taken."""
    return {id: Order(**order) for id, order in _by_fighter(battle).items() if _is_the_dms(battle, id)}


def due(battle: Battle) -> Order | None:
    """Returns the order that the battle waits to have carried out."""
    order = standing(battle).get(battle.waiting_for)
    return None if not order or order.why_not or battle.asked_at or battle.paused else order


def _kind_of(state: Any, fighter: str) -> Any:
    """Returns a fighter's sheet, without the number that tells namesakes apart."""
    sheet = state.cast[fighter]
    return structs.replace(sheet, name=unnumbered(sheet.name))


def like_foes(battle: Battle, state: Any, view: BattleView) -> list[FighterView]:
    """Returns the others that could take the same order as the foe whose turn it is."""
    leader = view.turn
    if not leader or view.question or not _is_the_dms(battle, leader.id):
        return []
    kind, to_act = _kind_of(state, leader.id), battle.rules.yet_to_act(state)
    allies = (each for each in view.order if each.side == leader.side and each.id != leader.id)
    return [
        each
        for each in allies
        if each.id in to_act and _kind_of(state, each.id) == kind and _is_the_dms(battle, each.id)
    ]


def give(battle: Battle, state: Any, command: Any) -> Any:
    """Orders the like foes to do as this command does, and returns it as their leader is to play it.

    A command that cannot be an order, such as a move to one square, is its leader's alone.
    """
    rules, dm = battle.rules, Viewer(dm=True)
    view = rules.view(state, dm)
    others, leader = like_foes(battle, state, view), view.turn
    if not (others and leader and getattr(command, "by", "") == leader.id):
        return command
    if not (plain := rules.as_order(command, leader.id)):
        return command
    label = label_of(plain, rules.options(state, leader.id, dm), view).removesuffix(f": {leader.name}")
    given_at = battle.version + 1
    _note_step(battle, given_at, given_at)
    for each in others:
        text = msgspec.json.encode(rules.as_order(command, each.id)).decode()
        battle.orders[each.id] = structs.asdict(Order(text, label, view.round, given_at))
    return structs.replace(command, end_turn=True) if hasattr(command, "end_turn") else command


def drop_lapsed(battle: Battle, state: Any) -> None:
    """Forgets the orders of an earlier round, and of whoever has had their turn or fallen.

    It is called while a step is recorded, and notes whether an order is due at the step after that one.
    """
    if not (stored := _by_fighter(battle)):
        return
    round, to_act = battle.rules.progress(state).round, battle.rules.yet_to_act(state)
    for id, order in stored.items():
        if order["round"] != round or id not in to_act:
            del battle.orders[id]
    waiting = battle.rules.waiting_for(state)
    if waiting and not waiting.asked and (due_next := standing(battle).get(waiting.fighter)):
        _note_step(battle, battle.version + 2, due_next.given_at)


def past(battle: Battle) -> dict[str, Any]:
    """Returns what a rewind keeps of `Battle.orders`: the steps of past orders, and no standing one."""
    return {_STEPS: battle.orders[_STEPS]} if _STEPS in battle.orders else {}


def step_to_undo_to(battle: Battle) -> int:
    """Returns the step before the last, or before the unbroken run of one order's steps that the last one ends."""
    last, noted = battle.head_step, battle.orders.get(_STEPS, {})
    given_at = noted.get(str(last.number))
    if given_at in (None, last.number):
        return last.follows
    # Where the order was due, someone may have moved in its place. Such a step has an author.
    steps = battle.steps.filter(
        Q(number=given_at) | Q(line__author=None),
        number__in=[int(number) for number, order in noted.items() if order == given_at],
    )
    follows: dict[int, int] = dict(steps.values_list("number", "follows"))
    if last.number not in follows:
        return last.follows
    number = last.number
    while number in follows:
        number = follows[number]
    return number
