"""Translates a ZURPG scene into sheets and commands. It holds no rules."""

import msgspec

from rules.game import Entrant, Viewer
from rules.games import GAMES
from rules.refusal import Refusal
from rules.zurpg.commands import EndTurn, UseAbility
from rules.zurpg.entries import Entry
from rules.zurpg.sheet import Holding, Sheet
from tests.scenes.script import SceneFailure, ScriptedDice, only_keys, same

GAME = GAMES["zurpg"]
CAST = {"Ana": ("party", 9), "Bok": ("foes", 7), "Cai": ("party", 5), "Dru": ("foes", 3)}
STATS = {"power": 10, "courage": 10, "wisdom": 10, "attack_dice": 0, "defense_dice": 0, "armor": 0}
FIGHTER_KEYS = {*STATS, "side", "initiative", "hearts", "max_hearts", "magic", "max_magic"}
ABILITY_KEYS = {"support", "roll", "dice", "damage", "reach", "spell", "magic", "targets", "heals", "siphons"}
STEP_KEYS = {"by", "use", "at", "end", "rolls", "pools", "refused", "expect"}


def entry(name, ability):
    only_keys(ability, ABILITY_KEYS, f"ability {name}")
    action = {
        "name": name,
        "magic": ability.get("magic", 0),
        "targets": {"one": "one", "enemies": "all"}[ability.get("targets", "one")],
        "effects": [
            {"do": verb, "hearts": ability[key]}
            for key, verb in (("siphons", "siphon"), ("heals", "heal"))
            if key in ability
        ],
    }
    if not ability.get("support"):
        roll, against = ability.get("roll", "courage vs courage").split(" vs ")
        given = {key: ability[key] for key in ("dice", "damage", "reach") if key in ability}
        action["attack"] = {"roll": roll, "against": against, **given}
    kind = {"kind": "spell", "affinity": "fire"} if ability.get("spell") else {"kind": "skill"}
    return msgspec.convert({"name": name, "actions": [action], **kind}, Entry)


class ZurpgScene:
    def __init__(self, scene):
        self.scene = only_keys(
            scene, {"title", "rule", "game", "fighters", "abilities", "steps", "expect"}, "the scene"
        )
        abilities = {"hit": {}, **scene.get("abilities", {})}
        self.holdings = tuple(Holding(name, entry(name, ability)) for name, ability in abilities.items())

    def entrant(self, name, given):
        only_keys(given, FIGHTER_KEYS, f"fighter {name}")
        now = {"hearts": given.get("hearts", 20), "magic": given.get("magic", 10)}
        stats = {stat: given.get(stat, default) for stat, default in STATS.items()}
        stats["hearts"] = given.get("max_hearts", max(20, now["hearts"]))
        stats["magic"] = given.get("max_magic", max(10, now["magic"]))
        return Entrant(name, given.get("side") or CAST[name][0], Sheet(name, stats, self.holdings), now)

    def play(self):
        fighters = self.scene["fighters"]
        dice = ScriptedDice(
            initiative={name: [given.get("initiative") or CAST[name][1]] for name, given in fighters.items()}
        )
        self.battle, _ = GAME.start([self.entrant(name, given) for name, given in fighters.items()], dice)
        self.check(self.scene.get("expect", {}))
        for number, step in enumerate(self.scene["steps"], 1):
            try:
                self.step(only_keys(step, STEP_KEYS, "the step"))
            except SceneFailure as failure:
                raise SceneFailure(f"step {number}: {failure}") from None

    def commands(self, step):
        if "end" in step:
            return [EndTurn(name) for name in (step["end"] if isinstance(step["end"], list) else [step["end"]])]
        return [UseAbility(step["by"], f"{step['use']}.0", (step["at"],) if "at" in step else ())]

    def send(self, command, dice):
        """As the site does: from text, to a battle that was just loaded."""
        self.battle = GAME.load(GAME.save(self.battle))
        command = GAME.read_command(msgspec.json.encode(command).decode())
        events = GAME.apply(self.battle, command, Viewer(fighters=frozenset([command.by])), dice)
        GAME.tell(self.battle, GAME.load_events(msgspec.to_builtins(events)), Viewer())

    def step(self, step):
        dice = ScriptedDice(step.get("rolls"))
        before = GAME.save(self.battle)
        try:
            for command in self.commands(step):
                self.send(command, dice)
        except Refusal as refusal:
            if not step.get("refused"):
                raise SceneFailure(f"refused: {refusal.reason}") from None
            same("the battle after a refusal", GAME.save(self.battle), before)
        else:
            if step.get("refused"):
                raise SceneFailure("it was not refused")
        dice.check_used_up()
        for name, sizes in step.get("pools", {}).items():
            same(f"{name}'s pools", dice.sizes.get(name, []), sizes)
        self.check(step.get("expect", {}))

    def check(self, expect):
        battle = self.battle
        seen = {fighter.id: fighter for fighter in GAME.view(battle, Viewer(dm=True)).order}
        whole = {"turn": battle.turn, "round": battle.round, "winner": battle.winner}
        for key, expected in only_keys(expect, {*whole, *seen}, "expect").items():
            if key in whole:
                same(key, whole[key], expected)
                continue
            only_keys(expected, {"hearts", "max_hearts", "magic", "max_magic"}, f"expect {key}")
            for fact, value in expected.items():
                same(f"{key}'s {fact}", getattr(seen[key], fact), value)
