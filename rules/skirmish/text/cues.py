"""Says what the stage shows of each event. A veiled fighter's Traits all look alike."""

from collections.abc import Collection

from rules.game import PARTY
from rules.passages import Cue
from rules.skirmish.battle.events import DamageDealt, EffortMade, Event, Happened, StatusGained
from rules.skirmish.battle.state import Battle
from rules.skirmish.content.entries import Form, Trait

_TINTS: dict[Form | None, str] = {
    "fire": "fire",
    "frost": "water",
    "storm": "light",
    "fear": "shadow",
    "charm": "spirit",
    "sound": "magic",
    "illusion": "spirit",
}


def _attack(battle: Battle, by: str, at: str, name: str, hidden: Collection[str], *, missed: bool) -> Cue:
    known = () if by in hidden else battle.cast[by].traits
    # An attack that the DM improvised is on no sheet.
    trait = next((each.trait for each in known if each.trait.name == name), Trait(name))
    tint = _TINTS.get(trait.form, "mental" if trait.type == "mental" else "")
    return Cue("shot" if trait.range == "ranged" else "strike", by, (at,), tint, missed)


def cue_of(battle: Battle, event: Event, hidden: Collection[str]) -> Cue | None:
    match event:
        case DamageDealt():
            return _attack(battle, event.fighter, event.target, event.name, hidden, missed=False)
        case Happened("avoided"):
            return _attack(battle, event.other, event.fighter, event.words, hidden, missed=True)
        case Happened("boosts" | "rouses"):
            return Cue("use", event.fighter, (event.other,), "boon")
        case Happened("uses"):
            return Cue("use", event.fighter, (event.other,))
        case EffortMade():
            return Cue("use", event.fighter)
        case StatusGained(is_boon=False):
            return Cue("status", at=(event.fighter,))
        case Happened("fell"):
            return Cue("fall", at=(event.fighter,))
        case Happened("woke" | "became" | "joins"):
            return Cue("rise", at=(event.fighter,))
        case Happened("ended") if event.words == PARTY:
            return Cue("victory")
        case _:
            return None
