"""Plays a ZURPG scene through the entry points that the site uses. It holds no rules."""

import msgspec

from rules.game import Opening, Viewer
from rules.refusal import Refusal
from rules.zurpg.battle.commands import Answer, Charge, EndTurn, UseAbility
from rules.zurpg.game import Zurpg
from tests.scenes import zurpg_content as content
from tests.scenes.script import SceneFailure, ScriptedDice, only_keys, same

GAME = Zurpg()
SCENE_KEYS = {"title", "rule", "game", "fighters", "abilities", "field", "steps", "expect"}
STEP_KEYS = {"by", "use", "at", "charge", "join", "as", "end", "refused", "expect"}
STEP_KEYS |= {"rolls", "d3", "pools", "reroll", "counter", "asked"}


class ZurpgScene:
    def __init__(self, scene):
        self.scene = only_keys(scene, SCENE_KEYS, "the scene")
        self.known = content.holdings(scene.get("abilities") or {})

    def play(self):
        fighters = {name: given or {} for name, given in self.scene["fighters"].items()}
        dice = ScriptedDice(
            initiative={n: [content.cast_value(n, given, "initiative")] for n, given in fighters.items()}
        )
        entrants = [content.entrant(name, given, self.known) for name, given in fighters.items()]
        field = self.scene.get("field")
        self.battle, _ = GAME.start(entrants, dice, Opening(field=content.status_key(field) if field else None))
        self.check(self.scene.get("expect") or {})
        for number, step in enumerate(self.scene.get("steps") or [], 1):
            try:
                self.step(only_keys(step, STEP_KEYS, "the step"))
            except SceneFailure as failure:
                raise SceneFailure(f"step {number}: {failure}") from None

    def ability(self, by, name):
        if any(holding.id == name for holding in self.known):
            return f"{by}/{name}/0"
        if name not in ("cover", "escape"):
            raise SceneFailure(f"unknown ability {name}")
        return f"basic/{name}/0"

    def commands(self, step):
        if "end" in step:
            return [EndTurn(name) for name in (step["end"] if isinstance(step["end"], list) else [step["end"]])]
        if "charge" in step:
            return [Charge(step["by"], self.ability(step["by"], step["charge"]))]
        return [
            UseAbility(step["by"], self.ability(step["by"], step["use"]), (step["at"],) if step.get("at") else ())
        ]

    def send(self, command, dice):
        """As the site does: from text, to a battle that was just loaded."""
        self.battle = GAME.load(GAME.save(self.battle))
        self.before = GAME.save(self.battle)
        command = GAME.read_command(msgspec.json.encode(command).decode())
        events = GAME.apply(self.battle, command, Viewer(fighters=frozenset([command.by])), dice)
        GAME.tell(self.battle, GAME.load_events(msgspec.to_builtins(events)), Viewer())

    def answer_questions(self, dice):
        while question := self.battle.question:
            who, choice = question.fighter, "no"
            self.asked.append(who)
            if question.kind == "reroll" and who in self.rerolls:
                self.rerolls.remove(who)
                choice = "yes"
            elif question.kind == "counter" and self.counter and self.counter["by"] == who:
                choice, self.counter = self.ability(who, self.counter["use"]), None
            self.send(Answer(who, choice), dice)

    def act(self, step, dice):
        if "join" in step:
            self.before = GAME.save(self.battle)
            GAME.join(self.battle, [content.entrant(step["join"], step.get("as") or {}, self.known)], dice)
            return
        for command in self.commands(step):
            self.send(command, dice)
            self.answer_questions(dice)

    def step(self, step):
        joiner = step.get("join")
        initiative = {joiner: [content.cast_value(joiner, step.get("as") or {}, "initiative")]} if joiner else {}
        dice = ScriptedDice(step.get("rolls"), step.get("d3"), initiative)
        self.asked, self.rerolls = [], list(step.get("reroll", []))
        self.counter = step.get("counter") and only_keys(step["counter"], {"by", "use"}, "counter")
        try:
            self.act(step, dice)
        except Refusal as refusal:
            if not step.get("refused"):
                raise SceneFailure(f"refused: {refusal.reason}") from None
            same("the battle after a refusal", GAME.save(self.battle), self.before)
            dice.left.pop(("initiative", joiner), None)
        else:
            if step.get("refused"):
                raise SceneFailure("it was not refused")
            same("the answers that nobody asked for", self.rerolls or self.counter or None, None)
        dice.check_used_up()
        same("who was asked", self.asked, step.get("asked", self.asked))
        for name, sizes in step.get("pools", {}).items():
            same(f"{name}'s pools", dice.sizes.get(name, []), sizes)
        self.check(step.get("expect") or {})

    def check(self, expect):
        view = GAME.view(self.battle, Viewer(dm=True))
        seen = {fighter.id: fighter for fighter in view.order}
        whole = {
            "turn": view.turn and view.turn.id,
            "round": view.round,
            "field": view.field and view.field.name,
            "winner": self.battle.winner,
        }
        for key, expected in only_keys(expect, {*whole, *seen}, "expect").items():
            if key in whole:
                same(key, whole[key], expected)
                continue
            fighter = seen[key]
            facts = {
                fact: value for fact, value in msgspec.structs.asdict(fighter.numbers).items() if fact != "stats"
            }
            state = self.battle.fighters[fighter.id]
            facts |= {"covering": state.covering, "present": fighter.present}
            facts["reroll_points"] += state.temporary_points
            totals = {
                b.stat: sum(each.amount for each in state.bonuses if each.stat == b.stat) for b in state.bonuses
            }
            facts["bonuses"] = {stat: total for stat, total in totals.items() if total}
            facts["effects"] = sorted(chip.key for chip in fighter.chips if chip.kind == "status")
            for fact, value in only_keys(expected, facts, f"expect {key}").items():
                same(
                    f"{key}'s {fact}",
                    facts[fact],
                    sorted(map(content.status_key, value)) if fact == "effects" else value,
                )
