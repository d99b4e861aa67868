"""Plays rousing, rest and items between encounters (S1, S15, S21)."""

from collections.abc import Sequence
from math import ceil
from random import Random

from msgspec import structs

from rules.camp import Camp, Outcome, Usable, Using
from rules.dice import Dice, RandomDice
from rules.game import Entrant, Json, Viewer
from rules.passages import Passage, ShownRoll
from rules.refusal import Refusal, refuse_if
from rules.skirmish.battle.events import Happened, PoolChanged
from rules.skirmish.battle.state import Battle, Play
from rules.skirmish.checks import SIDES, SkirmishChecks
from rules.skirmish.content.entries import FLOOR, MAX_SIDE, Item
from rules.skirmish.engine import fighter_commands, roster, statuses
from rules.skirmish.engine.aftermath import aftermath_of
from rules.skirmish.projection import view
from rules.skirmish.sheets.sheet import POOLS, Sheet
from rules.skirmish.text import log_text
from rules.skirmish.text.describe import describe_item
from rules.words import with_article, with_the

ROUSE = "rouse"
AT_REST = "at_rest"
_ANYONE = Viewer()


def _gathered(travellers: Sequence[Entrant]) -> Play:
    """Puts the travellers in a stand-in battle. Nothing here rolls, or minds where anyone stands."""
    play = Play(Battle([FLOOR * MAX_SIDE] * 2), RandomDice(Random(0)))
    play.battle.order = [fighter.id for fighter in roster.place(play, travellers)]
    return play


def _outcome(play: Play, travellers: Sequence[Entrant]) -> Outcome:
    """Returns what the play did, for only those whom it touched.

    Whoever was at rest still is, unless it hurt or healed them.
    """
    battle, touched = play.battle, {id for event in play.events for id in log_text.fighters_in(event)}
    changed = {event.fighter for event in play.events if isinstance(event, PoolChanged)}
    resting = {each.id for each in travellers if each.condition.get(AT_REST)} - changed
    left = [aftermath_of(battle, each) for each in battle.fighters.values() if each.id in touched]
    told = log_text.tell(battle, play.events, ())
    return Outcome(
        told,
        told,
        [structs.replace(e, condition=_at_rest(e.condition)) if e.fighter in resting else e for e in left],
    )


def _at_rest(condition: Json) -> Json:
    """Returns a rested condition. It names no pools, so they are full even once AP have raised them."""
    return {AT_REST: True} | {key: value for key, value in condition.items() if key == "spent"}


def _copy_of(item: Item, battle: Battle, who: str) -> str:
    """Returns the id of a fighter's unused copy of an item, or a blank."""
    unused = (each for each in battle.cast[who].items if each.id not in battle.fighters[who].used)
    return next((each.id for each in unused if each.item.name == item.name), "")


def apply_dm_effect(travellers: Sequence[Entrant], who: Sequence[str], cause: str, sp: int, wp: int) -> Outcome:
    play = _gathered(travellers)
    for fighter in [each for each in play.battle.fighters.values() if each.id in who]:
        statuses.change_pool(play, fighter, "sp", sp, cause)
        statuses.change_pool(play, fighter, "wp", wp, cause)
    if not play.events:
        raise Refusal("That changes nothing.")
    play.events.insert(0, Happened("befalls", words=cause))
    return _outcome(play, travellers)


class SkirmishCamp(Camp):
    pools = "SP and WP"
    way_back = "an ally's rousing"
    checks = SkirmishChecks()

    def look(self, travellers: Sequence[Entrant], viewer: Viewer = _ANYONE) -> view.BattleView:
        return view.view(_gathered(travellers).battle, viewer)

    def pressing(self, travellers: Sequence[Entrant], who: str) -> list[tuple[str, Using]]:
        fighters = _gathered(travellers).battle.fighters
        down = [each for each in fighters.values() if not each.conscious and fighters[who].conscious]
        return [(f"Rouse {each.name}", Using(who, ROUSE, (each.id,))) for each in down]

    def usable_by(self, travellers: Sequence[Entrant], who: str) -> list[Usable]:
        """Lists what a traveller can use between encounters.

        Ruling: only a consumable that restores a pool is of use here.
        """
        battle = _gathered(travellers).battle
        user = battle.fighters[who]
        bag = [each for each in battle.cast[who].items if each.id not in user.used and each.item.has_an_effect]
        found = (
            [Usable("Rouse", "An empty pool goes to 1.", 0, 1, None, aims)]
            if (aims := tuple(self.pressing(travellers, who)))
            else []
        )
        for item in dict.fromkeys(each.item for each in bag):
            copies = [each.id for each in bag if each.item == item]
            is_of_use = item.consumable and (item.sp or item.wp) and item.used_on != "enemy"
            why_not = (
                f"{user.name} is unconscious."
                if not user.conscious
                else None
                if is_of_use
                else "It is for encounters."
            )
            targets = [] if why_not else [user] if item.used_on == "self" else battle.active
            aims = tuple((f"On {each.name}", Using(who, copies[0], (each.id,))) for each in targets)
            found.append(Usable(item.name, describe_item(item), 0, len(copies), why_not, aims))
        return sorted(found, key=lambda usable: bool(usable.why_not))

    def use(self, travellers: Sequence[Entrant], using: Using, dice: Dice) -> Outcome:
        aims = [aim for usable in self.usable_by(travellers, using.by) for aim in usable.aims]
        if using not in (each for _, each in aims):
            raise Refusal("That can no longer be done.")
        play = _gathered(travellers)
        user, target = play.battle.fighters[using.by], play.battle.fighters[using.at[0]]
        if using.ability == ROUSE:
            play.tell(Happened("rouses", user.id, target.id))
            for pool in POOLS:
                setattr(target, pool, max(1, getattr(target, pool)))
        else:
            user.used.append(using.ability)
            item = next(each.item for each in play.battle.cast[user.id].items if each.id == using.ability)
            fighter_commands.restore(play, user, item, target)
        return _outcome(play, travellers)

    def harm(self, travellers: Sequence[Entrant], who: str, cause: str, amount: int, dice: Dice) -> Outcome:
        """Ruling: the harm of a failed trial comes off SP."""
        play = _gathered(travellers)
        statuses.change_pool(play, play.battle.fighters[who], "sp", -amount, cause)
        return _outcome(play, travellers)

    def why_not_use_tool(self, travellers: Sequence[Entrant], who: str, tool: Item) -> str | None:
        battle = _gathered(travellers).battle
        if _copy_of(tool, battle, who):
            return None
        return f"It takes {with_article(tool.name)}, and {battle.fighters[who].name} has none to use."

    def use_tool(
        self, travellers: Sequence[Entrant], who: str, tool: Item, counter: int | None, dice: Dice
    ) -> Outcome:
        """Ruling: an item that is used on a door has no other effect, and its roll is 1d10."""
        refuse_if(self.why_not_use_tool(travellers, who, tool))
        battle = _gathered(travellers).battle
        user, told = battle.fighters[who], Passage(f"{battle.fighters[who].name} uses {with_the(tool.name)}.")
        if tool.consumable:
            user.used.append(_copy_of(tool, battle, who))
        if counter:
            faces = dice.roll(1, SIDES, who=who, why="check")
            told.text = f"{told.text[:-1]}: {faces[0]}."
            told.rolls = [ShownRoll(tool.name, faces, faces[0], counts_successes=False)]
        is_enough = not counter or told.rolls[0].result >= counter
        return Outcome([told], [told], [aftermath_of(battle, user)], is_enough)

    def pools_of(self, traveller: Entrant) -> dict[str, tuple[int, int]]:
        sheet = traveller.sheet
        return {pool.upper(): (sheet.current(pool, traveller.condition), sheet.most(pool)) for pool in POOLS}

    def worn_down(self, sheet: Sheet, share: float) -> Json:
        return {pool: ceil(sheet.most(pool) * share) for pool in POOLS}

    def is_down(self, condition: Json) -> bool:
        return any(condition.get(pool) == 0 for pool in POOLS)

    def moved_on(self, condition: Json) -> Json:
        return {key: value for key, value in condition.items() if key != AT_REST}

    def restored(self, condition: Json) -> Json:
        return _at_rest(condition)
