"""Rolls the checks that the DM asks of a hero (X1-X5, K4, K7, K9)."""

from collections.abc import Sequence
from typing import Literal

from msgspec import structs

from rules.camp import Outcome
from rules.dice import Dice
from rules.game import FOES, Entrant
from rules.passages import Passage, ShownRoll
from rules.record import Record
from rules.refusal import refuse_if
from rules.sums import Part, Sum
from rules.words import counted, label, sentence
from rules.zurpg.battle.state import Fighter, Held
from rules.zurpg.battle.tasks import Frame, Moment
from rules.zurpg.engine import abilities, roster, statuses, vitals
from rules.zurpg.engine.sources import forbidding
from rules.zurpg.exploring import pools
from rules.zurpg.exploring.room import Room
from rules.zurpg.language.terms import ROLLED, Rolled
from rules.zurpg.outcome.carried_effects import HIDING
from rules.zurpg.sheets.sheet import Sheet

Kind = Literal["stat", "jump", "fall", "lift", "bombplant", "spot", "hide", "sneak_up", "steal"]
NAMES: dict[Kind, str] = {
    "stat": "Check",
    "jump": "Jump",
    "fall": "Fall",
    "lift": "Lift",
    "bombplant": "Bombplant",
    "spot": "Spot Check",
    "hide": "Hide",
    "sneak_up": "Sneak-Up",
    "steal": "Steal",
}
OPPOSED = ("spot", "hide", "sneak_up", "steal")
FREE_JUMP, SAFE_FALL, FREE_LIFT, POUNDS_A_SUCCESS = 5, 10, 100, 10
_STATS: dict[Kind, Rolled] = {"jump": "courage", "fall": "courage", "lift": "power", "bombplant": "power"}
_OPPONENT = "opponent"


class Check(Record):
    kind: Kind
    stat: Rolled = "power"  # of a plain check; the other kinds have their own
    number: int | None = None  # the success counter, the feet, the pounds or the level
    opponent: Sheet | None = None
    hidden: bool = False  # players learn neither the number nor the opponent and its dice
    reason: str = ""
    dice: int = 0
    with_tool: bool = False
    quarry_hides: bool = False  # K7, for a Spot Check
    noticed: bool = False  # the target knows that they are there (K4)

    @property
    def rolled(self) -> Rolled:
        return self.stat if self.kind == "stat" else _STATS.get(self.kind, "wisdom")

    @property
    def name(self) -> str:
        return f"{label(self.stat)} check" if self.kind == "stat" else NAMES[self.kind]

    @property
    def memory(self) -> str:
        """Returns a key for a search: two Spot Checks with the same key are the same try (X5).

        A Hide is its watcher's Spot Check.
        """
        other = self.opponent if self.kind == "hide" else None
        watcher = f"{other.name} {other.sum('wisdom').total}" if other else ""
        is_search = self.kind == "spot" or watcher
        return " ".join(f"{self.kind} {watcher} {self.reason}".casefold().split()) if is_search else ""

    def in_words(self, for_dm: bool) -> str:
        amount = {
            "stat": f"against {self.number}",
            "jump": f"of {counted(self.number or 0, 'foot', 'feet')}",
            "fall": f"of {counted(self.number or 0, 'foot', 'feet')}",
            "lift": f"of {counted(self.number or 0, 'pound')}",
            "bombplant": f"of level {self.number}",
        }.get(self.kind, "")
        terms = f"against {self.opponent.name}" if self.opponent else "" if self.number is None else amount
        if self.hidden:
            terms = f"{terms} (hidden)" if for_dm else ""
        return f"{self.name} {terms}".strip() + (f": {self.reason}" if self.reason else "")


def _tags(check: Check) -> pools.Tags:
    tag = {"bombplant": "lift", "spot": "spot_check"}.get(check.kind, check.kind)
    return ("tool", tag) if check.with_tool else (tag,)


def _extra(check: Check) -> Part:
    return Part(check.dice, "the DM")


def _own(hero: Fighter, check: Check) -> dict[str, tuple[Part, pools.Tags]]:
    """Returns what the hero's side of a contest has, and the other has not."""
    return {hero.id: (_extra(check), _tags(check))}


def pool_for(room: Room, hero: Fighter, check: Check) -> Sum:
    if check.kind == "hide" and not hero.held("hidden"):  # as they will be when they roll
        hero = structs.replace(hero, statuses=[*hero.statuses, Held("hidden")])
    side = ("spot_check", "defence_roll") if check.kind == "hide" else ("attack_roll",)
    tags = (*_tags(check), *(("contest", *side) if check.kind in OPPOSED else ()))
    return pools.pool_of(room.battle, hero, check.rolled, tags, [_extra(check)])


def chance_of(room: Room, hero: Fighter, check: Check) -> float | None:
    """Returns the chance of meeting an open counter, or of landing unhurt."""
    if check.hidden or check.number is None:
        return None
    if check.number <= {"jump": FREE_JUMP, "lift": FREE_LIFT, "fall": SAFE_FALL}.get(check.kind, 0):
        return 1.0
    needed = -(-check.number // POUNDS_A_SUCCESS) if check.kind == "lift" else check.number
    return pools.chance_of(room.battle, hero, check.rolled, _tags(check), [_extra(check)], needed)


def why_not_try(room: Room, hero: Fighter, check: Check) -> str | None:
    if not hero.alive:
        return f"{hero.name} is dead."
    if check.kind in ("jump", "sneak_up") and (source := forbidding(room.battle, hero, ("move",))):
        return f"{hero.name} cannot move, being {source.name}."
    knows = any("steal" in ability.action.tags for ability in abilities.abilities_of(room.battle, hero))
    return f"{hero.name} has not learned Steal." if check.kind == "steal" and not knows else None


def _verdict(succeeded: bool) -> str:
    return "Success." if succeeded else "Failure."


def _tell(
    room: Room, hero: Fighter, check: Check, told: list[tuple[str, list[ShownRoll]]], won: bool | None
) -> Outcome:
    """Returns a check's outcome, with its lines for the log.

    `told` holds the words and dice for everyone, and then for the DM if those differ.
    """
    passages = []
    for (text, rolls), for_dm in zip((told[0], told[-1]), (False, True), strict=True):
        is_shown = won is not None and (for_dm or not check.hidden)
        tone = "plain" if not is_shown else "heal" if won else "miss"
        passages.append(Passage(f"{hero.name}'s {sentence(check.in_words(for_dm))} {text}", tone, rolls))
    return room.outcome(check.name, "", passages[0], passages[1], won)


def _measure(room: Room, hero: Fighter, check: Check) -> Outcome:
    """Rolls a plain check, a jump, a lift or a Bombplant against its number (X1, X2, X4)."""
    free = {"jump": FREE_JUMP, "lift": FREE_LIFT}.get(check.kind, 0)
    if check.number is not None and check.number <= free and not check.hidden:  # no roll would be a hint
        return _tell(room, hero, check, [("That needs no roll.", [])], True)
    roll = pools.roll(room.play, hero, check.rolled, _tags(check), [_extra(check)])
    # Ruling: a poor roll never does worse than what needs no roll.
    reach = max(free, roll.result * (POUNDS_A_SUCCESS if check.kind == "lift" else 1))
    measure = {"jump": f", for {counted(reach, 'foot', 'feet')}", "lift": f", for {counted(reach, 'pound')}"}
    text = f"{counted(roll.result, 'success', 'successes')}{measure.get(check.kind, '')}."
    won = None if check.number is None else reach >= check.number
    judged = text if won is None else f"{text} {_verdict(won)}"
    return _tell(room, hero, check, [(text if check.hidden else judged, [roll]), (judged, [roll])], won)


def _fall(room: Room, hero: Fighter, check: Check) -> Outcome:
    """Rolls a fall, which from above the safe height deals its feet in damage, less the successes (X3)."""
    if (feet := check.number or 0) <= SAFE_FALL:
        return _tell(room, hero, check, [("That is a safe height.", [])], True)
    roll = pools.roll(room.play, hero, "courage", _tags(check), [_extra(check)])
    text = f"{counted(roll.result, 'success', 'successes')}."
    if roll.result < feet:
        damage = Sum.of([Part(feet, "feet"), Part(-roll.result, "successes")])
        vitals.deal_damage(
            room.play, Frame(hero.id, hero.id, "the fall"), hero, Moment(("neutral", "fall")), damage
        )
    else:
        text += " Unhurt."
    return _tell(room, hero, check, [(text, [roll])], roll.result >= feet)


def _contested(
    room: Room, hero: Fighter, check: Check, rolls: list[ShownRoll], won: bool, result: str, aside: str = ""
) -> Outcome:
    """Returns the outcome of a contested check.

    `result` is what the hero can tell has happened. The hero's roll is first of each pair.
    """
    own, other = rolls[-2:]
    whole = f"{own.result} vs {other.result}. {aside}{result or _verdict(won)}"
    # Only the roll that counted: a rolloff would tell what the other side scored.
    seen = (f"{counted(own.result, 'success', 'successes')}. {result}".strip(), [own])
    return _tell(room, hero, check, [seen if check.hidden else (whole, rolls), (whole, rolls)], won)


def _spot(room: Room, hero: Fighter, other: Fighter, check: Check, tried: bool) -> Outcome:
    again = f"{hero.name} has already failed to spot anything for this reason."
    if tried and not check.hidden:
        return _tell(room, hero, check, [(again, [])], False)
    if check.quarry_hides:
        statuses.give(room.play, Frame(other.id, other.id, "Hide"), other, "hidden")
        room.play.events.clear()
    rolls = pools.contest(room.play, hero, other, "wisdom", "spot_check", _own(hero, check))
    won = rolls[-2].result > rolls[-1].result and not tried
    return _contested(room, hero, check, rolls, won, "", f"{again} " if tried else "")


def _reveal(room: Room, hero: Fighter) -> None:
    for key in HIDING:
        statuses.remove(room.play, hero, key)


def _hide(room: Room, hero: Fighter, watcher: Fighter | None, check: Check, tried: bool) -> Outcome:
    frame = Frame(hero.id, hero.id, "Hide")
    if not (held := hero.held("hidden")) or (held.secret and not room.confiding):
        statuses.give(room.play, frame, hero, "hidden")
    if not watcher or tried:
        text = "The same search fails again." if tried else "Nobody is looking."
        return _tell(room, hero, check, [(text, [])], True)
    rolls = pools.contest(room.play, watcher, hero, "wisdom", "spot_check", _own(hero, check))
    if won := rolls[-2].result <= rolls[-1].result:
        statuses.give(room.play, frame, hero, "overlooked")
    else:
        _reveal(room, hero)
    own_first = [roll for pair in zip(rolls[1::2], rolls[::2], strict=True) for roll in pair]
    return _contested(room, hero, check, own_first, won, "Not found." if won else "Found!")


def _sneak_up(room: Room, hero: Fighter, other: Fighter, check: Check) -> Outcome:
    condition, noticed = room.conditions[hero.id], "The target notices, and leaves or starts the battle."
    if check.noticed:
        condition.sneaked = 0
        _reveal(room, hero)
        return _tell(room, hero, check, [("It fails by itself: the target knows that they are there.", [])], False)
    rolls = pools.contest(room.play, hero, other, "wisdom", "sneak_up", _own(hero, check))
    condition.sneaked = max(0, rolls[-2].result - rolls[-1].result)
    if not condition.sneaked:
        _reveal(room, hero)
    result = "Unnoticed, with one free action on the target." if condition.sneaked else noticed
    return _contested(room, hero, check, rolls, bool(condition.sneaked), result)


def _steal(room: Room, hero: Fighter, other: Fighter, check: Check) -> Outcome:
    bouts = [pools.contest(room.play, hero, other, stat, "steal", _own(hero, check)) for stat in ROLLED]
    wins = len([bout for bout in bouts if bout[-2].result > bout[-1].result])
    result = "The theft succeeds." if wins >= 2 else "The theft fails."
    whole = (f"Wins {wins} of 3 contests. {result}", [roll for bout in bouts for roll in bout])
    seen = (result, [bout[-2] for bout in bouts])
    return _tell(room, hero, check, [seen if check.hidden else whole, whole], wins >= 2)


def attempt(
    travellers: Sequence[Entrant], who: str, check: Check, dice: Dice, tried: bool = False, private: bool = False
) -> Outcome:
    """Rolls a check. With `tried`, the search that `Check.memory` names has already found nothing for this hero.

    With `private`, only the hero's player and the DM are told, so what it leaves on the hero is a secret too.
    """
    room = Room(travellers, dice)
    if private:
        room.confiding = frozenset({who})
    hero = room.battle.fighter(who)
    refuse_if(why_not_try(room, hero, check))
    others = roster.place(room.battle, [Entrant(_OPPONENT, FOES, check.opponent)] if check.opponent else [])
    match check.kind:
        case "fall":
            return _fall(room, hero, check)
        case "hide":
            return _hide(room, hero, others[0] if others else None, check, tried)
        case "spot":
            return _spot(room, hero, others[0], check, tried)
        case "sneak_up":
            return _sneak_up(room, hero, others[0], check)
        case "steal":
            return _steal(room, hero, others[0], check)
        case _:
            return _measure(room, hero, check)
