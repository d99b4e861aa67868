"""Plays the loss and recovery of Hearts and Magic, and dying and leaving (H)."""

from msgspec import structs

from rules.sums import Sum
from rules.zurpg.battle.events import Changed, DamageDealt, Revived
from rules.zurpg.battle.state import Fighter
from rules.zurpg.battle.tasks import Frame, Harm, Moment
from rules.zurpg.content.basic_skills import BASIC_SKILLS
from rules.zurpg.engine import numbers
from rules.zurpg.engine.evaluate import Context
from rules.zurpg.engine.hooks import triggered
from rules.zurpg.engine.play_context import Play
from rules.zurpg.engine.sources import with_quirk

SNEAK_UP = BASIC_SKILLS["sneak-up"].name


def deal_damage(
    play: Play, frame: Frame, victim: Fighter, moment: Moment, damage: Sum, hit: int | None = None
) -> None:
    """Deals damage to a victim.

    `damage` is the dealer's side of it. The victim's triggers may change it before it lands.
    """
    by = play.battle.fighters[frame.me]
    moment.damage = numbers.damage_as_taken(play.battle, victim, by, moment, damage)
    moment.amount = moment.damage.total
    if moment.amount >= victim.hearts:
        moment.tags = (*moment.tags, "lethal")
    index = play.moment(moment)
    if moment.amount:
        play.then(*triggered(play, "taking_damage", victim, by, index))
    play.then(Harm(victim.id, frame, index, hit))


def land_damage(play: Play, task: Harm) -> None:
    battle = play.battle
    victim, by, moment = battle.fighters[task.victim], battle.fighters[task.frame.me], battle.moments[task.moment]
    if moment.cancelled or not moment.damage or not victim.standing:
        return
    amount = moment.amount = moment.damage.total
    if task.hit is not None:
        battle.moments[task.hit].amount = amount
    lost = min(amount, _can_lose(play, victim))
    play.events.append(
        DamageDealt(victim.id, by.id, task.frame.name, moment.damage, victim.hearts - lost, task.hit is not None)
    )
    if amount:
        answers = triggered(play, "damaged", victim, by, task.moment)
        if by is not victim:
            answers += triggered(play, "dealt_damage", by, victim, task.moment)
        lose_hearts(play, victim, by, lost, task.moment)
        play.then(*answers)


def _can_lose(play: Play, fighter: Fighter) -> int:
    return fighter.hearts - 1 if with_quirk(play.battle, fighter, "cannot_die") else fighter.hearts


def lose_hearts(play: Play, fighter: Fighter, by: Fighter, lost: int, moment: int) -> None:
    if lost >= fighter.hearts:
        die(play, fighter, by, moment)
    elif lost:
        fighter.hearts -= lost
        play.then(*triggered(play, "lost_hearts", fighter, by, moment))


def kill(play: Play, fighter: Fighter, by: Fighter, moment: int) -> None:
    if source := with_quirk(play.battle, fighter, "cannot_die"):
        play.tell("cheated_death", fighter, name=source.name)
    else:
        die(play, fighter, by, moment)


def die(play: Play, fighter: Fighter, by: Fighter, moment: int) -> None:
    answers = triggered(play, "died", fighter, by, moment)
    if by is not fighter:
        answers += triggered(play, "killed", by, fighter, moment)
    is_ambush = by.side != fighter.side and f"{by.id}:{SNEAK_UP}" in play.battle.moments[moment].causes
    fighter.hearts, fighter.ambushed_by = 0, [by.id, *by.helpers] if is_ambush else []
    play.tell("died", fighter)
    play.battle.fallen[fighter.id] = structs.replace(fighter)
    clear_gains(play, fighter)
    for ref in fighter.loot:  # what it stole goes back (C13)
        play.tell("item_returned", play.battle.fighters[ref.split("/")[0]], fighter, play.battle.public_name(ref))
    fighter.equipped = [ref for ref in fighter.equipped if ref not in fighter.loot]
    fighter.loot = []
    cap_at_maximums(play, fighter)
    play.then(*answers)


def leave(play: Play, fighter: Fighter) -> None:
    fighter.present = False
    play.tell("left", fighter)
    clear_gains(play, fighter)


def end_covers(play: Play, fighter: Fighter) -> None:
    for coverer in play.battle.fighters.values():
        if coverer.covering:
            coverer.cover_only([id for id in coverer.covers if fighter.id not in (id, coverer.id)])


def clear_gains(play: Play, fighter: Fighter) -> None:
    """Removes all that a fighter gained in the battle, and keeps what comes from the sheet (H5, P8)."""
    battle = play.battle
    fighter.statuses, fighter.bonuses, fighter.stored, fighter.extra_actions = [], [], [], []
    fighter.charging, fighter.charge, fighter.temporary_points = None, 0, 0
    end_covers(play, fighter)
    battle.delayed = [use for use in battle.delayed if use.user != fighter.id]
    for other in battle.fighters.values():
        for held in list(other.statuses):
            if held.giver == fighter.id and battle.status(held).ends_with_giver and not battle.winner:
                other.statuses.remove(held)
                play.tell("status_ended", other, name=battle.status(held).name)
                cap_at_maximums(play, other)
    cap_at_maximums(play, fighter)


def cap_at_maximums(play: Play, fighter: Fighter) -> None:
    fighter.hearts = min(fighter.hearts, numbers.max_hearts(play.battle, fighter))
    fighter.magic = min(fighter.magic, numbers.stat(play.battle, fighter, "magic"))


def _changed(
    play: Play, fighter: Fighter, source: str, hearts: int, magic: int, to: Fighter | None = None
) -> None:
    """Tells of a change before it is made, so that a death follows its cause in the log."""
    left = (fighter.hearts + hearts, fighter.magic + magic)
    play.events.append(Changed(fighter.id, source, hearts, magic, *left, to.id if to else ""))


def _recovery_fails(play: Play, fighter: Fighter) -> bool:
    if source := with_quirk(play.battle, fighter, "no_recovery"):
        play.tell("recovery_failed", fighter, name=source.name)
    return source is not None


def recover(play: Play, frame: Frame, fighter: Fighter, hearts: int, magic: int) -> None:
    battle = play.battle
    if not fighter.standing or (hearts <= 0 and magic <= 0) or _recovery_fails(play, fighter):
        return
    by = battle.fighters[frame.me]
    if hearts > 0:
        hearts = numbers.modified(
            Context(battle, fighter, by, Moment(ref=frame.ref, name=frame.name)), "healing_received", hearts
        )
    hearts = max(0, min(hearts, numbers.max_hearts(battle, fighter) - fighter.hearts))
    magic = max(0, min(magic, numbers.stat(battle, fighter, "magic") - fighter.magic))
    if hearts or magic:
        _changed(play, fighter, frame.name, hearts, magic)
        fighter.hearts += hearts
        fighter.magic += magic
    if hearts:
        moment = Moment(causes=frame.causes, ref=frame.ref, amount=hearts, name=frame.name)
        play.then(*triggered(play, "recovered", fighter, by, play.moment(moment)))


def drain(play: Play, frame: Frame, fighter: Fighter, magic: int) -> None:
    if (magic := min(magic, fighter.magic)) > 0:
        _changed(play, fighter, frame.name, 0, -magic)
        fighter.magic -= magic


def siphon(play: Play, frame: Frame, taker: Fighter, victim: Fighter, hearts: int, magic: int) -> None:
    """Takes Hearts and Magic from the victim, and lets the taker recover them (H6, N8, P7)."""
    if not victim.standing or _recovery_fails(play, taker):
        return
    hearts, magic = max(0, min(hearts, _can_lose(play, victim))), max(0, min(magic, victim.magic))
    if hearts or magic:
        _changed(play, victim, frame.name, -hearts, -magic, taker)
        victim.magic -= magic
        moment = play.moment(Moment(causes=frame.causes, ref=frame.ref, amount=hearts, name=frame.name))
        lose_hearts(play, victim, taker, hearts, moment)
        recover(play, frame, taker, hearts, magic)


def spend_magic(play: Play, fighter: Fighter, cost: int, moment: Moment) -> None:
    if cost:
        fighter.magic -= cost
        moment.amount = cost
        play.then(*triggered(play, "spent_magic", fighter, fighter, play.moment(moment)))


def revive(play: Play, fighter: Fighter, hearts: int) -> None:
    fighter.hearts = max(1, min(hearts, numbers.max_hearts(play.battle, fighter)))
    play.events.append(Revived(fighter.id, fighter.hearts))
