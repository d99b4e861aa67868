"""Plays rousing, rest and items between encounters (S1, S15, S21)."""

from collections.abc import Sequence
from random import Random

from msgspec import structs

from rules.camp import Camp, Outcome, Usable, Using
from rules.dice import Dice, RandomDice
from rules.game import Entrant, Json, Viewer
from rules.refusal import Refusal
from rules.skirmish.battle.events import Happened, PoolChanged
from rules.skirmish.battle.state import Battle, Play
from rules.skirmish.content.entries import FLOOR, MAX_SIDE
from rules.skirmish.engine import fighter_commands, statuses, turns
from rules.skirmish.engine.aftermath import aftermath_of
from rules.skirmish.projection import view
from rules.skirmish.sheets.sheet import POOLS
from rules.skirmish.text import log_text
from rules.skirmish.text.describe import describe_item

ROUSE = "rouse"
AT_REST = "at_rest"
_ANYONE = Viewer()


def _gathered(travellers: Sequence[Entrant]) -> Play:
    """Puts the travellers in a stand-in battle. Nothing here rolls, or minds where anyone stands."""
    play = Play(Battle([FLOOR * MAX_SIDE] * 2), RandomDice(Random(0)))
    play.battle.order = [fighter.id for fighter in turns.place(play, travellers)]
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
        bag = [each for each in battle.cast[who].items if each.id not in user.used]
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

    def is_down(self, condition: Json) -> bool:
        return any(condition.get(pool) == 0 for pool in POOLS)

    def moved_on(self, condition: Json) -> Json:
        return {key: value for key, value in condition.items() if key != AT_REST}

    def restored(self, condition: Json) -> Json:
        return _at_rest(condition)
