"""Works out how each fighter's token is drawn, from what the viewer may see."""

from math import ceil

from msgspec import Struct

from rules.game import FOES, PARTY
from rules.skirmish.battle.grid import distance
from rules.skirmish.projection.view import BattleView, FighterView

FULL_BAR = 64  # hundredths of a square
MOST_STATUSES = 3  # the roster has them all


class Token(Struct, frozen=True):
    fighter: FighterView
    is_acting: bool
    is_attacked: bool
    faces_left: bool

    @property
    def classes(self) -> str:
        fighter = self.fighter
        holds = {
            "party": fighter.side == PARTY,
            "foes": fighter.side == FOES,
            "boss": fighter.look.is_boss,
            "down": not fighter.alive,
            "acting": self.is_acting,
            "attacked": self.is_attacked,
            "turned": self.faces_left and fighter.alive,
        }
        return " ".join(name for name, is_so in holds.items() if is_so)

    @property
    def bars(self) -> tuple[int, int] | None:
        """Returns the lengths of the bars of SP and WP. The veiled and the fallen have none."""
        numbers = self.fighter.numbers
        if not (numbers and self.fighter.alive):
            return None
        return ceil(FULL_BAR * numbers.sp / numbers.max_sp), ceil(FULL_BAR * numbers.wp / numbers.max_wp)

    @property
    def statuses(self) -> list[str]:
        """Returns "boon", "condition" or "delay" for each of the latest things that will pass."""
        passing = [chip for chip in self.fighter.chips if chip.kind in ("status", "other")]
        return [chip.tint or chip.key for chip in passing[-MOST_STATUSES:]]


def _faces_left(fighter: FighterView, standing: list[FighterView]) -> bool:
    """Says whether the nearest opponent is to the left."""
    opponents = [each.at for each in standing if each.side != fighter.side]
    nearest = min(opponents, key=lambda square: distance(square, fighter.at), default=fighter.at)
    if nearest[0] == fighter.at[0]:
        return fighter.side != PARTY
    return nearest[0] < fighter.at[0]


def tokens_of(view: BattleView) -> list[Token]:
    """Returns the tokens from the back row to the front, as they overlap."""
    present = sorted((each for each in view.order if each.present), key=lambda each: each.at[1])
    standing = [each for each in present if each.alive]
    clash = view.question.clash if view.question else None
    attacked = [each.id for each in clash.targets] if clash else []
    return [Token(each, each is view.turn, each.id in attacked, _faces_left(each, standing)) for each in present]
