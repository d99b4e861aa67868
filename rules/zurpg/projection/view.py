"""Works out what a viewer may see of a battle. Pages get this, never the state."""

from functools import cache

from msgspec import Struct, structs

from rules.adventures.phases import earlier_forms
from rules.game import Viewer, by_side, verdict
from rules.looks import Look
from rules.shown import Chip, Clash
from rules.sums import Sum
from rules.words import counted, listed, sentence, signed
from rules.zurpg.battle.commands import RemoveBonus, RemoveStatus, StopCover
from rules.zurpg.battle.state import Battle, Fighter, Held, Until
from rules.zurpg.battle.tasks import Proceed
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Entry
from rules.zurpg.engine import numbers
from rules.zurpg.engine.abilities import abilities_of
from rules.zurpg.engine.evaluate import Context
from rules.zurpg.engine.sources import carried, kept_secret
from rules.zurpg.language.terms import ROLLED, STATS, Stat
from rules.zurpg.projection.dm_notes import entry_for
from rules.zurpg.sheets.gear import slot_of
from rules.zurpg.sheets.looks import look_of
from rules.zurpg.text.describe import describe_status
from rules.zurpg.text.phrases import describe_bonus


class Numbers(Struct, frozen=True):
    hearts: int
    max_hearts: int
    magic: int
    max_magic: int
    reroll_points: int  # those that last
    stats: dict[Stat, int]

    def __str__(self) -> str:
        return f"{self.hearts}h, {self.magic}m"


class FighterView(Struct, frozen=True):
    id: str
    name: str
    side: str
    alive: bool
    present: bool
    veiled: bool
    is_character: bool
    look: Look
    chips: list[Chip]
    numbers: Numbers | None  # None behind a veil


class QuestionView(Struct, frozen=True):
    fighter: FighterView
    scores: list[tuple[str, int]]
    lethal: bool
    safe: str
    clash: Clash | None


class BattleView(Struct, frozen=True):
    round: int
    opening: bool
    turn: FighterView | None
    order: list[FighterView]
    sides: list[tuple[str, list[FighterView]]]
    field: Chip | None
    actions_left: int
    combat_left: bool
    question: QuestionView | None
    verdict: str | None


class SheetView(Struct, frozen=True):
    fighter: FighterView
    affinities: tuple[str, ...] = ()
    sums: dict[Stat, Sum] = {}
    entries: list[tuple[Entry, int, bool, Look | None]] = []  # with copies, whether equipped, and a picked look
    gear: list[tuple[str, str, bool]] = []  # what has a slot: its ref, its name, and whether it is equipped

    @property
    def pools(self) -> dict[str, Sum]:
        return {stat: total for stat, total in self.sums.items() if stat in ROLLED}


def _ends(battle: Battle, until: Until | None) -> str:
    if battle.phase == "exploring":
        return "Lasts for this room."
    if until is None:
        return "Lasts until it is used up or the battle ends."
    if until.place is None:
        return f"Ends with round {until.round}."
    when = f"turn in round {until.round}" if until.round else "Bonus Turn"
    return f"Ends with {battle.fighters[until.place].name}'s {when}."


@cache
def _common_rule(key: str) -> str:
    return describe_status(COMMON[key])


def _status_chip(battle: Battle, held: Held, viewer: Viewer) -> Chip:
    status = battle.status(held)
    if held.key not in COMMON and held.ref.split("/")[0] in viewer.kept_from(battle.veiled):
        return Chip("status", held.key, status.name, "It comes from a veiled sheet.")
    name = status.name + (f" ×{held.stacks}" if held.stacks > 1 else "")
    name += f" by {battle.fighters[held.giver].name}" if held.giver and status.ends_with_giver else ""
    if held.key in COMMON:
        rule = _common_rule(held.key)
    else:
        entry = entry_for(battle, held.ref, viewer.dm)
        rule = describe_status(entry.statuses[held.own_key], entry.statuses, entry.affinity)
    return Chip(
        "status",
        held.key,
        name,
        rule,
        _ends(battle, held.until),
        status.category or "",
        anchor=f"effect-{held.key}" if held.key in COMMON else "",
    )


def _bonuses(fighter: Fighter) -> dict[Stat, int]:
    totals = dict.fromkeys(STATS, 0)
    for gained in fighter.bonuses:
        totals[gained.stat] += gained.amount
    return {stat: total for stat, total in totals.items() if total}


def _bonus_chip(battle: Battle, fighter: Fighter, stat: Stat, total: int) -> Chip:
    name, rule = describe_bonus(total, stat), ""
    if stat.endswith("regen"):
        what = f"{abs(total)} Magic" if stat == "magic_regen" else counted(abs(total), "Heart")
        rule = f"{'Recovers' if total > 0 else 'Loses'} {what} at each round start. "
    parts = (
        sentence(f"{signed(gained.amount)} from {gained.source}")
        + (f" {_ends(battle, gained.until)}" if gained.until else "")
        for gained in fighter.bonuses
        if gained.stat == stat
    )
    lasting = any(gained.stat == stat and not gained.until for gained in fighter.bonuses)
    ends = "" if not lasting else _ends(battle, None) if battle.phase == "exploring" else "Lasts for the battle."
    return Chip(
        "bonus",
        stat,
        name,
        rule + " ".join(parts),
        ends,
        stat if stat in ROLLED else "",
        RemoveBonus(fighter.id, stat),
    )


def _chips(battle: Battle, fighter: Fighter, viewer: Viewer) -> list[Chip]:
    is_open = fighter.id not in viewer.kept_from(battle.veiled)
    chips = [
        structs.replace(_status_chip(battle, held, viewer), removal=RemoveStatus(fighter.id, held.key))
        for held in fighter.statuses
        if not held.secret or viewer.dm or fighter.id in viewer.own
    ]
    if is_open:
        chips += [_bonus_chip(battle, fighter, stat, total) for stat, total in _bonuses(fighter).items()]
    if fighter.covering:
        name = listed(battle.fighters[id].name for id in fighter.covers)
        ends = f"Ends when {fighter.name} is hit or covers someone else."
        rule = f"Attacks aimed at {name} come here."
        chips.append(Chip("other", "cover", f"Covering {name}", rule, ends, removal=StopCover(fighter.id)))
    for ability in abilities_of(battle, fighter) if fighter.charging else ():
        if ability.id == fighter.charging:
            done = f" {fighter.charge}/{ability.action.charge}" if is_open else ""
            ends = "Keeps until it is used, or something else is charged."
            chips.append(Chip("other", "charge", f"Charging {ability.action.name}{done}", "", ends))
    for place, use in enumerate(use for use in battle.delayed if use.user == fighter.id):
        at = listed(battle.fighters[id].name for id in use.targets)
        ends = f"Goes off after {counted(use.due - battle.turns_begun + 1, 'turn')}, counting this one."
        chips.append(
            Chip("other", f"delayed-{place}", f"{use.action.name} is coming", sentence(f"aimed at {at}"), ends)
        )
    if fighter.extra_actions:
        name = counted(len(fighter.extra_actions), "more action")
        chips.append(Chip("other", "actions", name, f"For {fighter.name}'s next turn."))
    if fighter.loot:
        items = listed(map(battle.public_name, fighter.loot))
        chips.append(Chip("other", "loot", f"Stole {items}", f"Defeat {fighter.name} to get it back."))
    if is_open and (points := fighter.reroll_points + fighter.temporary_points):
        ends = (
            f"{fighter.temporary_points} temporary, lost at the round's end." if fighter.temporary_points else ""
        )
        chips.append(
            Chip("other", "rerolls", counted(points, "reroll"), "Offered when you are losing a roll.", ends)
        )
    return chips


def _fighter(battle: Battle, fighter: Fighter, viewer: Viewer) -> FighterView:
    shown: tuple[Stat, ...] = (*ROLLED, "armor")
    return FighterView(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        alive=fighter.alive,
        present=fighter.present,
        veiled=fighter.id in battle.veiled,
        is_character=not battle.cast[fighter.id].kin,
        look=look_of(
            battle.cast[fighter.id], ((battle.entry(ref), battle.picked_look(ref)) for ref in fighter.equipped)
        ),
        chips=_chips(battle, fighter, viewer),
        numbers=None
        if fighter.id in viewer.kept_from(battle.veiled)
        else Numbers(
            fighter.hearts,
            numbers.max_hearts(battle, fighter),
            fighter.magic,
            numbers.stat(battle, fighter, "magic"),
            fighter.reroll_points,
            {stat: numbers.stat(battle, fighter, stat) for stat in shown},
        ),
    )


def pools_of(battle: Battle, fighter: Fighter) -> dict[str, Sum]:
    return {stat: numbers.stat_in(Context(battle, fighter), stat) for stat in ROLLED}


def inspect(battle: Battle, fighter: Fighter, viewer: Viewer) -> SheetView:
    seen = _fighter(battle, fighter, viewer)
    if fighter.id in viewer.kept_from(battle.veiled):
        return SheetView(seen)
    secret = kept_secret(battle, fighter, viewer)
    known = [ref for ref in carried(battle, fighter) if ref not in secret]
    held = [(entry_for(battle, ref, viewer.dm), ref in fighter.equipped, battle.picked_look(ref)) for ref in known]
    entries = [(each[0], held.count(each), *each[1:]) for n, each in enumerate(held) if each not in held[:n]]
    sums = {stat: numbers.stat_in(Context(battle, fighter), stat) for stat in STATS}
    sums = {
        stat: total for stat, total in sums.items() if stat in ROLLED or any(part.amount for part in total.parts)
    }
    slotted = {ref: battle.entry(ref) for ref in known if slot_of(battle.entry(ref))}
    gear = [(ref, entry.name, ref in fighter.equipped) for ref, entry in slotted.items()]
    return SheetView(seen, battle.cast[fighter.id].affinities, sums, entries, gear)


def _clash(battle: Battle, seen: dict[str, FighterView]) -> Clash | None:
    """Returns the attack that is under way: the latest, if one has set off another."""
    under_way = (battle.uses[task.use] for task in reversed(battle.agenda) if isinstance(task, Proceed))
    if not (use := next((each for each in under_way if each.action.attack), None)):
        return None
    targets = [contest.defender for contest in use.contests] or use.targets
    return Clash(
        seen[use.user],
        [seen[id] for id in dict.fromkeys(targets)],
        use.action.name,
        is_contest="contest" in use.tags,
    )


def view(battle: Battle, viewer: Viewer) -> BattleView:
    hidden = viewer.kept_from(battle.veiled)
    seen = {id: _fighter(battle, fighter, viewer) for id, fighter in battle.fighters.items()}
    question, earlier = None, earlier_forms(battle)
    if asked := battle.question:
        scores = [(seen[id].name, score) for id, score in asked.scores if id not in hidden]
        is_theirs = viewer.may_play(asked.fighter)
        safe = next(choice.label for choice in asked.choices if choice.id == asked.safe) if is_theirs else ""
        lethal = asked.lethal and is_theirs and len(scores) == len(asked.scores)
        question = QuestionView(seen[asked.fighter], scores, lethal, safe, _clash(battle, seen))
    return BattleView(
        round=battle.round,
        opening=battle.phase == "opening",
        turn=seen[battle.turn] if battle.turn else None,
        order=[seen[id] for id in battle.order],
        sides=by_side(each for id, each in seen.items() if id not in earlier),
        field=_status_chip(battle, battle.field, viewer) if battle.field else None,
        actions_left=battle.actions_left,
        combat_left=bool(battle.actions_left and battle.combat_left),
        question=question,
        verdict=verdict(battle.winner) if battle.winner else None,
    )
