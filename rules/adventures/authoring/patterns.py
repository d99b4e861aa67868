"""Holds the patterns from which a thing starts, and says which parts of a thing matter to its author."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.adventures.authoring.editing import TALK
from rules.adventures.model import Adventure, Battle, Check, Phase, Riddle, Thing
from rules.camp import Checks
from rules.game import Game

USUAL_NUMBER = 5  # of a check, until its author says
BOSS_PHASES = 2
RIDDLE = Riddle("What runs all day and never leaves its bed?", ("a river",))
# The parts of a thing's form, in their order. Its name and its trial are always in view.
GROUPS = (
    *("voice", "harm", "text", "failure", "treasure", "shop", "rest", "ends", "lock", "unless", "hint"),
    *("on_entry", "again", "dm_only", "picture", "notes"),
)


class Pattern(NamedTuple):
    name: str
    figure: str
    groups: tuple[str, ...]  # those in view from the start


PATTERNS = {
    "chest": Pattern("Chest", "chest", ("treasure", "text")),
    "fight": Pattern("Fight", "sword", ("text", "on_entry")),
    "talk": Pattern("Talk", "villager", ("voice", "text")),
    "riddle": Pattern("Riddle", "riddle", ("text", "treasure")),
    "lever": Pattern("Lever", "lever", ("text",)),
    "trap": Pattern("Trap", "trap", ("harm", "text", "failure")),
    "check": Pattern("Check", "spyglass", ("harm", "text", "failure")),
    "rest": Pattern("Rest", "campfire", ("text",)),
    "shop": Pattern("Shop", "stall", ("text", "shop")),
    "boss": Pattern("Boss", "golem", ("text", "treasure", "ends")),
    "note": Pattern("Handout", "scroll", ("text", "picture", "notes", "dm_only")),
    "ending": Pattern("Ending", "flag", ("ends",)),
}


def usual_foe(game: Game[Any, Any, Any], *, is_boss: bool = False) -> str:
    """Returns the built-in enemy that stands in a new battle until its author picks, or a blank."""
    content = game.content
    enemies = {key: each for key, each in content.built_in().items() if content.kind_of(each) == "enemy"}
    fitting = [key for key, each in enemies.items() if content.look(each).is_boss == is_boss]
    return next(iter([*fitting, *enemies]), "")


def mended(check: Check, checks: Checks, reason: str) -> Check:
    """Gives a check what its kind needs, and takes away what its kind cannot have."""
    if check.kind not in checks.opposed:
        check = replace(check, opponent="")
    cures: dict[str | int, dict[str, Any]] = {
        "number": {"number": USUAL_NUMBER},
        "opponent": {"number": USUAL_NUMBER},
        "reason": {"reason": reason},
        "hidden": {"hidden": False},
    }
    while (fault := checks.fault_in(check)) and fault.path[0] in cures:
        check = replace(check, **cures.pop(fault.path[0]))
    return check


def usual_check(game: Game[Any, Any, Any]) -> Check | None:
    checks = game.camp.checks
    return mended(Check(next(iter(checks.kinds)), USUAL_NUMBER), checks, "A look") if checks.kinds else None


def next_phase(battle: Battle) -> Phase:
    """Returns a phase that begins when the first foe has half of what it had at the last one."""
    foe = next(iter(battle.foes))
    shares = [phase.at_or_below for phase in battle.phases if phase.foe == foe and phase.at_or_below]
    return Phase(foe, at_or_below=max(0.01, round(min(shares, default=1) / 2, 2)))


def starters(game: Game[Any, Any, Any]) -> dict[str, Thing]:
    """Returns a thing with no faults for each pattern that a game can play, in the order of `PATTERNS`."""
    things = {
        "chest": Thing("Open the chest", figure="chest"),
        "talk": Thing(TALK),
        "riddle": Thing("Read the riddle", riddle=RIDDLE),
        "lever": Thing("Pull the lever", figure="lever"),
        "rest": Thing("Rest here", rest=True, again=True),
        "note": Thing("A handout", dm_only=True, again=True),
        "ending": Thing("Head for home", ends="The job is done.", figure="flag"),
    }
    if foe := usual_foe(game):
        things["fight"] = Thing("A fight", on_entry=True, battle=Battle({foe: 2}))
        battle = Battle({usual_foe(game, is_boss=True): 1})
        for _ in range(BOSS_PHASES if game.has_phases else 0):
            battle = replace(battle, phases=(*battle.phases, next_phase(battle)))
        things["boss"] = Thing("Face the boss", battle=battle)
    if check := usual_check(game):
        things["trap"] = Thing("A trap", on_entry=True, check=check, harm=2)
        things["check"] = Thing("Try your luck", check=check)
    if "rupees" in game.camp.found_balances:
        things["shop"] = Thing("See the wares", shop=True, again=True)
    return {key: things[key] for key in PATTERNS if key in things}


def _has_treasure(adventure: Adventure, thing: Thing) -> bool:
    return thing.has_loot or any(adventure.tokens[token].name for token in thing.gives)


def pattern_of(adventure: Adventure, thing: Thing) -> str:
    """Returns the pattern that a thing is most like. None is stored, since a file has none."""
    likenesses = (
        ("boss", thing.battle and (thing.battle.phases or thing.ends)),
        ("fight", thing.battle),
        ("riddle", thing.riddle),
        ("trap", thing.check and thing.on_entry),
        ("check", thing.check),
        ("shop", thing.shop),
        ("rest", thing.rest),
        ("talk", thing.voice),
        ("ending", thing.ends),
        ("chest", _has_treasure(adventure, thing) or thing.figure == "chest"),
        ("note", thing.dm_only),
        ("lever", thing.gives or thing.figure == "lever"),
    )
    return next((key for key, is_so in likenesses if is_so), "talk")


def groups_in_view(adventure: Adventure, thing: Thing) -> list[str]:
    """Returns the groups of a thing's pattern, and any other in which it has something."""
    pattern = pattern_of(adventure, thing)
    filled = {name for name in GROUPS if getattr(thing, name, None)}
    if pattern in ("rest", "shop", "note"):
        filled -= {"again", "rest"}  # which go without saying
    if _has_treasure(adventure, thing):
        filled.add("treasure")
    if thing.needs or thing.spends:
        filled.add("lock")
    return [name for name in GROUPS if name in filled or name in PATTERNS[pattern].groups]
