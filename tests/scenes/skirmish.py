"""Plays a Skirmish scene through the entry points that the site uses. It holds no rules."""

import msgspec

from rules.game import Entrant, Opening, Viewer
from rules.refusal import Refusal
from rules.skirmish.battle import commands
from rules.skirmish.content.entries import STATS, Boost, Map, Status, Trait
from rules.skirmish.game import Skirmish
from rules.skirmish.sheets.sheet import Known, Secret, Sheet
from tests.scenes.script import SceneFailure, ScriptedDice, only_keys, same
from tests.scenes.zurpg_content import cast_value

GAME, DM, SIDE = Skirmish(), Viewer(dm=True), 30
SCENE_KEYS = {"title", "rule", "game", "fighters", "traits", "walls", "surprise", "steps", "expect"}
FIGHTER_KEYS = {"side", "initiative", "at", *STATS, "sp", "wp", "traits", "drawbacks", "weaknesses", "statuses"}
STEP_KEYS = {"by", "move", "rush", "attack", "boost", "at", "effort", "status", "delay", "resume", "end"}
STEP_KEYS |= {"dice", "efforts", "avoid", "refused", "expect"}


def status_of(given):
    return Status(**only_keys(given, {"name", "turns", "dealt", "taken"}, "a status")) if given else None


def trait_of(name, given):
    given = only_keys(given or {}, {"type", "range", "inflicts", "boost"}, f"the trait {name}")
    boost = Boost(gives=status_of(given["boost"])) if given.get("boost") else None
    terms = {key: given[key] for key in ("type", "range") if key in given}
    return Trait(name, inflicts=status_of(given.get("inflicts")), boost=boost, **terms)


class SkirmishScene:
    def __init__(self, scene):
        self.scene = only_keys(scene, SCENE_KEYS, "the scene")
        self.traits = {name: trait_of(name, given) for name, given in (scene.get("traits") or {}).items()}

    def entrant(self, name, given):
        only_keys(given, FIGHTER_KEYS, name)
        drawbacks = given.get("drawbacks") or ()
        ranks = dict.fromkeys(drawbacks, 0) | (given.get("traits") or {})
        only_keys(ranks, self.traits, f"{name}'s traits")
        sheet = Sheet(
            name,
            {stat: given.get(stat, 0) for stat in STATS},
            tuple(Known(key, self.traits[key], rank, key in drawbacks) for key, rank in ranks.items()),
            weaknesses=tuple(Secret(key, key) for key in given.get("weaknesses") or ()),
        )
        condition = {pool: given[pool] for pool in ("sp", "wp") if pool in given}
        return Entrant(name, cast_value(name, given, "side"), sheet, condition, at=tuple(given["at"]))

    def play(self):
        fighters, walls = self.scene["fighters"], {tuple(square) for square in self.scene.get("walls") or ()}
        rows = tuple("".join(".#"[(x, y) in walls] for x in range(SIDE)) for y in range(SIDE))
        dice = ScriptedDice(
            initiative={name: [cast_value(name, given, "initiative")] for name, given in fighters.items()}
        )
        entrants = [self.entrant(name, given) for name, given in fighters.items()]
        opening = Opening(map=Map("A scene", rows), surprise=self.scene.get("surprise") or "")
        self.battle, _ = GAME.start(
            [self.with_statuses(each, fighters[each.id]) for each in entrants], dice, opening
        )
        self.check(self.scene.get("expect") or {})
        for number, step in enumerate(self.scene.get("steps") or [], 1):
            try:
                self.step(only_keys(step, STEP_KEYS, "the step"))
            except SceneFailure as failure:
                raise SceneFailure(f"step {number}: {failure}") from None

    def with_statuses(self, entrant, given):
        statuses = [msgspec.to_builtins(status_of(each)) for each in given.get("statuses") or ()]
        return msgspec.structs.replace(entrant, condition={**entrant.condition, "statuses": statuses})

    def commands(self, step):
        by = step.get("by")
        if "end" in step:
            return [
                commands.EndTurn(name)
                for name in (step["end"] if isinstance(step["end"], list) else [step["end"]])
            ]
        if "move" in step or "rush" in step:
            return [
                commands.Move(by, tuple(step["move"]))
                if "move" in step
                else commands.Rush(by, tuple(step["rush"]))
            ]
        if "attack" in step:
            # A step is refused whole, so there its efforts are declared with the attack.
            efforts = tuple(step.get("efforts") or ()) if step.get("refused") else ()
            return [commands.Attack(by, step["attack"], step["at"], efforts)]
        if "boost" in step:
            return [commands.UseBoost(by, step["boost"], step["at"])]
        if step.get("effort") in ("sprint", "shake off"):
            return [
                commands.Sprint(by)
                if step["effort"] == "sprint"
                else commands.ShakeOff(by, step.get("status", ""))
            ]
        if step.get("delay") or step.get("resume"):
            return [commands.Delay(by, "a sign") if step.get("delay") else commands.Resume(by)]
        raise SceneFailure("the step has no command")

    def send(self, command, dice):
        """As the site does: from text, to a battle that was just loaded."""
        self.battle = GAME.load(GAME.save(self.battle))
        self.before = GAME.save(self.battle)
        command = GAME.read_command(msgspec.json.encode(command).decode())
        events = GAME.apply(self.battle, command, Viewer(fighters=frozenset([command.by])), dice)
        GAME.tell(self.battle, GAME.load_events(msgspec.to_builtins(events)), Viewer())

    def answer_questions(self, step, dice):
        efforts = [] if step.get("refused") else list(step.get("efforts") or ())
        while (waiting := GAME.waiting_for(self.battle)) and waiting.asked:
            if self.battle.strike.asks == "avoid":
                choice = "avoid" if step.get("avoid", True) else "take"
            else:
                choice = efforts.pop(0) if efforts else "keep"
            self.send(commands.Answer(waiting.fighter, choice), dice)
        same("the efforts that were never offered", efforts, [])

    def step(self, step):
        dice = ScriptedDice(d10={step.get("by"): step.get("dice") or []})
        try:
            for command in self.commands(step):
                self.send(command, dice)
                self.answer_questions(step, dice)
        except Refusal as refusal:
            if not step.get("refused"):
                raise SceneFailure(f"refused: {refusal.reason}") from None
            same("the battle after a refusal", GAME.save(self.battle), self.before)
            if step.get("efforts"):  # the die that they would have followed is never rolled
                dice.left.clear()
        else:
            if step.get("refused"):
                raise SceneFailure("it was not refused")
        dice.check_used_up()
        self.check(step.get("expect") or {})

    def check(self, expect):
        view = GAME.view(self.battle, DM)
        seen = {fighter.id: fighter for fighter in view.order}
        whole = {"turn": view.turn and view.turn.id, "round": view.round, "order": list(seen)}
        whole["winner"] = self.battle.winner
        for key, expected in only_keys(expect, {*whole, *seen}, "expect").items():
            if key in whole:
                same(key, whole[key], expected)
                continue
            facts = {"sp": seen[key].numbers.sp, "wp": seen[key].numbers.wp, "at": list(seen[key].at)}
            facts["statuses"] = {held.status.name: held.turns for held in self.battle.fighters[key].statuses}
            for fact, value in only_keys(expected, facts, f"expect {key}").items():
                same(f"{key}'s {fact}", facts[fact], value)
