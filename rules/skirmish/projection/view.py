"""Works out what a viewer may see of an encounter. Pages get this, never the state."""

from collections.abc import Collection

from msgspec import Struct

from rules.adventures.phases import earlier_forms
from rules.game import Viewer, by_side, verdict
from rules.looks import Look
from rules.shown import Chip, Clash
from rules.skirmish.battle import grid
from rules.skirmish.battle.commands import RemoveStatus
from rules.skirmish.battle.state import Battle, Fighter
from rules.skirmish.content.entries import Map
from rules.skirmish.engine import limits
from rules.skirmish.sheets.looks import look_of
from rules.skirmish.sheets.sheet import Carried, Known
from rules.skirmish.text.describe import effect_of
from rules.words import counted, sentence

_STATUS_RULES = "skirmish-status"


class Numbers(Struct, frozen=True):
    sp: int
    max_sp: int
    wp: int
    max_wp: int
    speed: int
    move: int

    def __str__(self) -> str:
        return f"{self.sp} SP, {self.wp} WP"


class FighterView(Struct, frozen=True):
    id: str
    name: str
    side: str
    at: grid.Square
    alive: bool  # conscious
    present: bool
    veiled: bool
    is_character: bool
    look: Look
    chips: list[Chip]
    numbers: Numbers | None  # None behind a veil

    @property
    def square(self) -> str:
        return grid.square_name(self.at)

    @property
    def number(self) -> str:
        """Returns what tells this fighter from others of its kind, as the 2 of Bandit 2, or a blank."""
        name, _, number = self.name.rpartition(" ")
        return number if name and number.isdecimal() and len(number) <= 2 else ""


class QuestionView(Struct, frozen=True):
    fighter: FighterView
    safe: str
    clash: Clash | None = None


class BattleView(Struct, frozen=True):
    round: int
    turn: FighterView | None
    order: list[FighterView]
    sides: list[tuple[str, list[FighterView]]]
    map: Map
    move_left: bool
    action_left: bool
    is_interrupting: bool  # a delayed turn that has only just begun
    told_at_end: bool
    question: QuestionView | None
    verdict: str | None


class SheetView(Struct, frozen=True):
    fighter: FighterView
    traits: tuple[Known, ...] = ()
    items: tuple[Carried, ...] = ()
    secrets: tuple[str, ...] = ()  # Weaknesses not yet struck, for whoever may know them


def _chips(battle: Battle, fighter: Fighter, is_open: bool) -> list[Chip]:
    sheet, chips = battle.cast[fighter.id], []
    for held in fighter.statuses:
        name, giver = held.name, battle.fighters[held.giver].name if held.giver else "the nearest enemy"
        rule = f"{'A Boon' if held.is_boon else 'A Condition'}: {effect_of(held.status, giver)}."
        ends = f"Lasts {counted(held.turns, 'more turn')} that {fighter.name} begins with it."
        tint, removal = "boon" if held.is_boon else "condition", RemoveStatus(fighter.id, name)
        label = f"{name}, {counted(held.turns, 'turn')}"
        chips.append(Chip("status", name, label, rule, ends, tint, removal, _STATUS_RULES))
    for n, each in enumerate(sheet.drawbacks if is_open else ()):
        rule = f"A Drawback: {effect_of(each)}."
        chips.append(Chip("drawback", f"drawback-{n}", each.name, rule, "It never ends.", anchor=_STATUS_RULES))
    for secret in sheet.weaknesses:
        if fighter.has_shown(secret):
            rule = "Such an attack rolls its damage twice, and its Condition lasts twice as long."
            chips.append(Chip("weakness", secret.id, f"Weak to {secret.name}", rule, tint="fire"))
    if delayed := battle.delay_of(fighter):
        ends = f"Lost when {fighter.name}'s turn comes round."
        chips.append(Chip("other", "delay", "Delaying", sentence(f"until: {delayed.trigger.rstrip('.')}"), ends))
    return chips


def _fighter(battle: Battle, fighter: Fighter, hidden: Collection[str]) -> FighterView:
    sheet, is_open = battle.cast[fighter.id], fighter.id not in hidden
    pace = limits.pace(battle, fighter)
    return FighterView(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        at=fighter.at,
        alive=fighter.conscious,
        present=fighter.present,
        veiled=fighter.id in battle.veiled,
        is_character=not sheet.kin,
        look=look_of(sheet),
        chips=_chips(battle, fighter, is_open),
        numbers=Numbers(fighter.sp, sheet.most("sp"), fighter.wp, sheet.most("wp"), sheet.speed, pace)
        if is_open
        else None,
    )


def inspect(battle: Battle, fighter: Fighter, viewer: Viewer) -> SheetView:
    sheet, seen = battle.cast[fighter.id], _fighter(battle, fighter, viewer.kept_from(battle.veiled))
    if not seen.numbers:
        return SheetView(seen)
    items = tuple(each for each in sheet.items if not fighter.has_used_up(each))
    unstruck = (each.name for each in sheet.weaknesses if not fighter.has_shown(each))
    traits = sheet.traits_under(battle.modifiers(fighter))
    return SheetView(seen, traits, items, tuple(unstruck) if viewer.dm or fighter.id in viewer.own else ())


def view(battle: Battle, viewer: Viewer) -> BattleView:
    hidden, turn = viewer.kept_from(battle.veiled), battle.turns[-1] if battle.turns else None
    seen = {id: _fighter(battle, fighter, hidden) for id, fighter in battle.fighters.items()}
    question, earlier = None, earlier_forms(battle)
    if battle.asked and (strike := battle.strike):
        clash = Clash(seen[strike.by], [seen[strike.at]], strike.trait.name)
        question = QuestionView(seen[battle.asked], "Avoid it" if strike.asks == "avoid" else "Keep it", clash)
    return BattleView(
        round=battle.round,
        turn=seen[turn.fighter] if turn else None,
        order=[seen[id] for id in battle.order],
        sides=by_side(each for id, each in seen.items() if id not in earlier),
        map=Map("The map", tuple(battle.rows), picture=battle.picture),
        move_left=bool(turn and not turn.moved),
        action_left=bool(turn and not turn.acted),
        is_interrupting=bool(turn and turn.left_place is not None and not (turn.moved or turn.acted)),
        told_at_end=battle.told_at_end,
        question=question,
        verdict=verdict(battle.winner) if battle.winner else None,
    )
