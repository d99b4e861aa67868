"""Keeps track of who is in the battle, in what order, and with what in their hands (T1, T6, C13, K8)."""

from collections.abc import Sequence

import msgspec
from msgspec import structs

from rules.game import MAX_FIGHTERS, Entrant
from rules.refusal import Refusal, refuse_if
from rules.words import listed, unnumbered
from rules.zurpg import language
from rules.zurpg.battle.events import InitiativeRoll, InitiativeRolled
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Apply, Choice, Frame, Pass
from rules.zurpg.engine import numbers, statuses, vitals
from rules.zurpg.engine.play_context import Play
from rules.zurpg.engine.sources import carried, equipped
from rules.zurpg.sheets import gear
from rules.zurpg.sheets.sheet import Sheet


def _free_name(battle: Battle, name: str, numbered: bool) -> str:
    taken = {sheet.name for sheet in battle.cast.values()}
    if not numbered and name not in taken and f"{name} 1" not in taken:
        return name
    first = 2 if name in taken else 1
    return next(f"{name} {n}" for n in range(first, first + len(taken) + 1) if f"{name} {n}" not in taken)


def place(battle: Battle, entrants: Sequence[Entrant]) -> list[Fighter]:
    """Puts entrants in the battle, last in the order. Namesakes are numbered, and a blank id is filled in."""
    names = [entrant.sheet.name for entrant in entrants]
    fighters = []
    for entrant in entrants:
        id = entrant.id or next(f"f{n}" for n in range(1, len(battle.cast) + 2) if f"f{n}" not in battle.cast)
        if id not in battle.cast:  # else a rewind has undone their first joining
            name = _free_name(battle, entrant.sheet.name, names.count(entrant.sheet.name) > 1)
            battle.cast[id] = structs.replace(entrant.sheet, name=name)
        sheet, condition = battle.cast[id], entrant.condition
        hearts, magic = sheet.current("hearts", condition), sheet.current("magic", condition)
        fighter = Fighter(id, sheet.name, entrant.side, hearts, magic, sat_out=not hearts)
        fighter.reroll_points, fighter.equipped = sheet.reroll_points, [f"{id}/{held}" for held in sheet.loadout]
        battle.fighters[id] = fighter
        battle.order.append(id)
        # An item that is with a thief elsewhere is out of play.
        battle.used_up += [f"{id}/{holding.id}" for holding in sheet.holdings if holding.stolen]
        battle.used_up += [f"{id}/{holding}" for holding in condition.get("spent", ())]
        if entrant.veiled and id not in battle.veiled:
            battle.veiled.append(id)
        fighters.append(fighter)
    return fighters


def enter(play: Play, entrants: list[Entrant]) -> list[Fighter]:
    battle = play.battle
    fighters = place(battle, entrants)
    for entrant, fighter in zip(entrants, fighters, strict=True):
        for owner, holding in entrant.loot:
            if (ref := f"{owner}/{holding}") in battle.used_up:
                battle.used_up.remove(ref)
                fighter.loot.append(ref)
        # How a scene sets up its fighters. No stored condition has this key.
        effects = msgspec.convert(entrant.condition.get("effects", ()), tuple[language.Effect, ...])
        play.then(Apply(effects, Frame(fighter.id, fighter.id, "before the battle"), unless_dead=fighter.id))
    play.then(*(Pass("battle_start", fighter.id) for fighter in fighters))
    return fighters


def _roll(play: Play, fighter: Fighter, rolls: list[InitiativeRoll], tie: bool) -> int:
    dice = numbers.initiative(play.battle, fighter)
    faces = play.dice.roll(dice.count, dice.sides, who=fighter.id, why="initiative")
    rolls.append(InitiativeRoll(fighter.id, dice, faces, tie))
    if not tie:  # an extra roll settles the order only, and earns no Bonus Turn
        fighter.initiative = sum(faces)
    return sum(faces)


def _ranked(play: Play, fighters: list[Fighter], rolls: list[InitiativeRoll], tie: bool = False) -> list[str]:
    by_result: dict[int, list[Fighter]] = {}
    for fighter in fighters:
        by_result.setdefault(_roll(play, fighter, rolls, tie), []).append(fighter)
    order = []
    for _, equal in sorted(by_result.items(), reverse=True):
        order += _ranked(play, equal, rolls, tie=True) if len(equal) > 1 else [equal[0].id]
    return order


def roll_initiative(play: Play) -> None:
    battle = play.battle
    rolls: list[InitiativeRoll] = []
    gone = [fighter.id for fighter in battle.in_order if not fighter.present]
    present = _ranked(play, [fighter for fighter in battle.in_order if fighter.present], rolls)
    battle.order = present + gone
    play.events.append(InitiativeRolled(tuple(rolls), tuple(present)))


def join(play: Play, entrants: list[Entrant]) -> list[Fighter]:
    battle = play.battle
    if len(battle.fighters) + len(entrants) > MAX_FIGHTERS:
        raise Refusal(f"A battle holds at most {MAX_FIGHTERS} fighters.")
    if any(entrant.id in battle.fighters for entrant in entrants):
        raise Refusal("They are already in this battle.")
    fighters = enter(play, entrants)
    for fighter in fighters:
        play.tell("joined", fighter)
        vitals.cap_at_maximums(play, fighter)  # a latecomer has left their room, and its effects
    if battle.phase in ("before", "opening"):  # everyone's initiative is still to come
        return fighters
    rolls: list[InitiativeRoll] = []
    del battle.order[len(battle.order) - len(fighters) :]
    for fighter in fighters:
        result, at = _roll(play, fighter, rolls, tie=False), len(battle.order)
        for index, other in enumerate(battle.in_order):
            tied = other.initiative == result
            if other.initiative < result or (
                tied and _ranked(play, [fighter, other], rolls, True)[0] == fighter.id
            ):
                at = index
                break
        battle.order.insert(at, fighter.id)
        in_turn = battle.phase == "turn" and battle.round and battle.turn and battle.order.index(battle.turn) < at
        if in_turn or battle.phase == "round_start":
            battle.to_come = sorted([*battle.to_come, fighter.id], key=battle.order.index)
    play.events.append(InitiativeRolled(tuple(rolls), tuple(f.id for f in battle.in_order if f.present)))
    return fighters


def summon(play: Play, summoner: Fighter) -> None:
    battle = play.battle
    if summoner.present and len(battle.fighters) < MAX_FIGHTERS:
        sheet: Sheet = battle.cast[summoner.id]
        name = unnumbered(sheet.name)
        # Ruling: it drops nothing, and has no items, or a summoner would be a mine of both.
        kept = tuple(holding for holding in sheet.holdings if not holding.entry.is_item or sheet.kin)
        bare = structs.replace(sheet, rupees_dropped=0, experience=0, drops=(), reroll_points=0, holdings=kept)
        copy = structs.replace(bare, name=name, kin=sheet.kin or name)
        (fighter,) = join(play, [Entrant("", summoner.side, copy, veiled=summoner.id in battle.veiled)])
        fighter.summoner = summoner.summoner or summoner.id


def why_not_loadout(battle: Battle, fighter: Fighter, refs: list[str]) -> str | None:
    if len(set(refs)) != len(refs) or not set(refs) <= set(carried(battle, fighter)):
        return f"{fighter.name} does not have that."
    if set(refs) == set(fighter.equipped):
        return f"That is what {fighter.name} already has equipped."
    entries, stats = [battle.entry(ref) for ref in refs], battle.cast[fighter.id].stats
    return next(filter(None, (gear.why_not_equip(e, entries[:n], stats) for n, e in enumerate(entries))), None)


def with_room_for(battle: Battle, user: Fighter, ref: str) -> list[list[str]]:
    """Lists the loadouts that add an item and put away no more than they must."""
    entry = battle.entry(ref)
    rivals = [other for other in user.equipped if gear.slot_of(battle.entry(other)) == gear.slot_of(entry)]
    fewest_first: list[list[list[str]]] = [[[]], [[rival] for rival in rivals], [rivals]]
    for ways in fewest_first:
        loadouts = [[*(kept for kept in user.equipped if kept not in away), ref] for away in ways]
        if legal := [loadout for loadout in loadouts if not why_not_loadout(battle, user, loadout)]:
            return legal
    return []


def switch_gear(play: Play, fighter: Fighter, refs: list[str]) -> None:
    refuse_if(why_not_loadout(play.battle, fighter, refs))
    for ref in refs:
        play.battle.show(ref)
    play.tell("switched", fighter, name=listed(play.battle.entry(ref).name for ref in refs) or "nothing")
    with statuses.changing_stats(play, fighter):
        fighter.equipped = refs


def steal(play: Play, frame: Frame, thief: Fighter, victim: Fighter) -> None:
    battle = play.battle
    if not (victim.equipped and thief.standing) or thief is victim:
        return
    unlike = {
        battle.fingerprint(ref): ref for ref in reversed(victim.equipped)
    }.values()  # two daggers are one choice
    items = [Choice(ref, battle.entry(ref).name) for ref in victim.equipped if ref in unlike]
    ref = play.choose(thief, f"Take what from {victim.name}?", items)
    entry = battle.entry(ref)
    play.tell("stole", thief, victim, entry.name)
    with statuses.changing_stats(play, victim, frame.causes):
        victim.equipped.remove(ref)
        victim.loot = [other for other in victim.loot if other != ref]
        if not ref.startswith(f"{thief.id}/"):  # else they have stolen their own back
            thief.loot.append(ref)
    if not gear.why_not_equip(entry, equipped(battle, thief), battle.cast[thief.id].stats):
        with statuses.changing_stats(play, thief, frame.causes):
            thief.equipped.append(ref)
