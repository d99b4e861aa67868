"""Losing and regaining Hearts and Magic (H5, H6)."""

from rules.sums import Sum
from rules.zurpg.events import DamageDealt, Died, Recovered, Revived, Siphoned
from rules.zurpg.play import Play
from rules.zurpg.state import Fighter


def hurt(play: Play, fighter: Fighter, damage: Sum) -> None:
    fighter.hearts = max(0, fighter.hearts - damage.total)
    play.events.append(DamageDealt(fighter.id, damage, fighter.hearts))
    if not fighter.alive:
        play.events.append(Died(fighter.id))


def recover(play: Play, fighter: Fighter, hearts: int, magic: int) -> None:
    hearts = min(hearts, fighter.stat("hearts").total - fighter.hearts)
    magic = min(magic, fighter.stat("magic").total - fighter.magic)
    fighter.hearts += hearts
    fighter.magic += magic
    play.events.append(Recovered(fighter.id, hearts, magic))


def siphon(play: Play, by: Fighter, victim: Fighter, hearts: int, magic: int) -> None:
    hearts, magic = min(hearts, victim.hearts), min(magic, victim.magic)
    victim.hearts -= hearts
    victim.magic -= magic
    play.events.append(Siphoned(victim.id, by.id, hearts, magic))
    if not victim.alive:
        play.events.append(Died(victim.id))
    recover(play, by, hearts, magic)


def revive(play: Play, fighter: Fighter, hearts: int) -> None:
    fighter.hearts = min(hearts, fighter.stat("hearts").total)
    play.events.append(Revived(fighter.id, fighter.hearts))
