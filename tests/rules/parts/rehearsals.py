"""Small battles that try to set off one part of an entry. They know nothing of which parts are accepted.

Ana has the entry. In each rehearsal someone does one deed to someone, with rigged dice. A part plays if the log
differs from that of the same rehearsal without it.
"""

from collections import Counter
from functools import lru_cache

import msgspec
from msgspec import structs

from rules.dice import Pool
from rules.game import Entrant, Viewer
from rules.games import GAMES
from rules.refusal import Refusal
from rules.zurpg import language
from rules.zurpg.battle import commands
from rules.zurpg.battle.state import Battle, Gained, Held
from rules.zurpg.battle.tasks import Pass
from rules.zurpg.content.entries import Entry
from rules.zurpg.engine import numbers, roster, statuses, task_runner
from rules.zurpg.engine.abilities import abilities_of, takes_a_choice
from rules.zurpg.engine.play_context import Play
from rules.zurpg.exploring import checks
from rules.zurpg.language.terms import AFFINITIES, BOUGHT, STATS
from rules.zurpg.sheets.sheet import Holding, Sheet
from tests.rules.parts.deeds import (
    DEED,
    FALLEN,
    FOES,
    GREATCLUB,
    KINS,
    LATE_BLEEDING,
    LID,
    MORE_FALLEN,
    PARTY,
    SPARE,
    STAT_LINE,
    TRINKETS,
    deed_entry,
)

GAME, DM = GAMES["zurpg"], Viewer(dm=True)


class Rigged:
    """An attack scores 6 against 4, but those numbered in `misses` score 2."""

    def __init__(self, misses, last):
        self.misses, self.last, self.attacks, self.initiative = misses, last, 0, 10

    def roll(self, count, sides, *, who, why):
        if why != "initiative":
            return (1,) * count
        self.initiative -= 1
        return (1 if who == self.last else self.initiative,) * count

    def pool(self, size, *, who, why):
        if why == "check":
            return Pool((), 3 if who == "opponent" else 4)
        if why != "attack":
            return Pool((), 4)
        self.attacks += 1
        return Pool((), 2 if self.attacks in self.misses else 6)


RIPOSTE = Entry("Riposte", "skill", triggers=(language.Trigger("countering", (language.FollowUp(),)),))
JAB = Entry(
    "Jab",
    "skill",
    actions=(language.Action("Jab", language.Attack(), speed="any_time", tags=("steal",)),),
)


_PRIMED_STATS = {stat: {stat: 1} for stat in STATS if stat not in BOUGHT} | {"bleeding": {"regen": -1}}
PRIMED_STATES = {
    *_PRIMED_STATS,
    *("has", "stacks", "covering", "covered", "charging", "own_turn", "round", "lethal"),
    *("shield", "free_hand", "equipped", "copies", "attuned", "affinities"),
}


def _prime(battle, name, state):
    fighter = battle.fighters[name]
    spare = battle.fighters[SPARE.get(name, name)]
    coverer = battle.fighters["Fay" if name in PARTY else "Imp"]
    if state in ("has", "stacks"):
        fighter.statuses.append(Held("camouflage"))
    elif state == "covering" and not statuses.why_not_cover(battle, fighter, spare):
        fighter.covering = spare.id
    elif state == "covered" and not statuses.why_not_cover(battle, coverer, fighter):
        coverer.cover_only([*coverer.covers, name])
    elif state == "charging":
        fighter.charging, fighter.charge = "something", 1
    elif state == "own_turn":
        battle.turn = name
    elif state == "round":
        battle.round = max(1, battle.round)
    elif state == "lethal":
        fighter.statuses.append(Held("undead"))


def _lingering(name, rehearsal, states, entry):
    """Gives, for a rehearsal at camp, what `_Run._start` puts on them in a battle."""
    pieces = [{"status": {"key": "burned"}}]
    pieces.append({"bonus": {"stat": "magic_regen", "amount": 1, "source": "a song"}})
    if states & {"has", "stacks"}:
        pieces.append({"status": {"key": "camouflage"}})
    if name == "Ana" and entry.statuses:
        status = {"key": "own", "ref": "Ana/0"}
        pieces.append({"caster": rehearsal.giver, "status": status, "entry": msgspec.to_builtins(entry)})
    return [{"caster": "", "cast": 1, "ability": "Charm", **piece} for piece in pieces]


def _entrant(name, rehearsal, wish, entry):
    held = [entry] if name == "Ana" else []
    if name == rehearsal.by and not rehearsal.deed.startswith(("use", "fail")):
        deed = deed_entry(rehearsal, wish)
        if name == "Ana" and "this" in wish.tags:
            held = [structs.replace(entry, actions=(*entry.actions, *deed.actions))]
        else:
            held.append(deed)
    is_countering = name == (rehearsal.on if rehearsal.deed == "countered" else rehearsal.by)
    if is_countering and "counter" in rehearsal.deed:
        held.append(RIPOSTE)
    held += [JAB, *TRINKETS, Entry("Meddling", "skill", triggers=rehearsal.meddling)]
    states = {state for who, state in rehearsal.primed if who == name}
    gear = {"shield": [LID], "free_hand": [GREATCLUB], "copies": [entry]}
    held += [each for state in sorted(states) for each in gear.get(state, ())]
    wears = "equipped" not in states
    holdings = tuple(
        Holding(str(n), each, bool(each.hands or (each in TRINKETS and wears))) for n, each in enumerate(held)
    )
    attuned = ("spirit",) if name == "Ana" else ()
    if states & {"attuned", "affinities"}:
        attuned = AFFINITIES
    if rehearsal.quirk == LATE_BLEEDING:
        states.discard("bleeding")
    stats = STAT_LINE | {stat: n for state in sorted(states) for stat, n in _PRIMED_STATS.get(state, {}).items()}
    sheet = Sheet(name, stats, holdings, attuned, kin=KINS[name], basic_skills=())
    is_frail = name == rehearsal.on and rehearsal.deed.startswith("slay")
    last_hearts = 2 if "bleeding" in states else 1
    has_fallen = name in FALLEN or (rehearsal.quirk == MORE_FALLEN and name in ("Fay", "Elk"))
    unique = 12 + 2 * (PARTY + FOES).index(
        name
    )  # so that an effect that compares two fighters has something to do
    condition = {"hearts": 0 if has_fallen else last_hearts if is_frail else unique, "magic": unique}
    condition["lingering"] = _lingering(name, rehearsal, states, entry)
    return Entrant(name, "party" if name in PARTY else "foes", sheet, condition)


_MISSES = {"fail": (1, 2), "fail on two": (1, 2), "missed counter": (1, 2), "fail as a counter": (1, 2, 3)}
_MISSES |= dict.fromkeys(
    ("miss", "lost contest", "counter", "slaying counter", "countered", "use as a counter", "fail once"), (1,)
)


class _Run:
    def __init__(self, rehearsal, wish, entry):
        self.rehearsal, self.wish, self.has_status = rehearsal, wish, bool(entry.statuses)
        is_last = rehearsal.quirk == "Ana comes last"
        names = (*PARTY[1:], *FOES, "Ana") if is_last else (*PARTY, *FOES)
        self.entrants = [_entrant(name, rehearsal, wish, entry) for name in names]
        self.dice = Rigged(_MISSES.get(rehearsal.deed, ()), "Ana" if is_last else None)
        self.will_turn_down = rehearsal.quirk == "Ana turns down her first choice"
        self.lines, self.battle, self.picked = [], None, None

    def _note(self, events):
        for passage in GAME.tell(self.battle, events, DM):
            if passage.text != "How things stand":
                self.lines.append(msgspec.json.encode(passage).decode())

    def _pick(self, ids):
        """Picks the last, but not twice running."""
        if self.rehearsal.quirk == "the first is picked":
            return ids[0]
        if self.rehearsal.quirk == "the second is picked":
            return ids[:2][-1]
        self.picked = next((each for each in reversed(ids) if each != self.picked), self.picked)
        return self.picked

    def _told(self, events):
        self._note(events)
        while question := self.battle.question:
            answer = question.choices[1 if question.text.startswith("How much") else 0].id
            if question.text.endswith("on whom?"):
                answer = self._pick([choice.id for choice in question.choices if choice.id])
            is_a_choice = question.text.endswith("choose.") or question.kind == "reaction"
            if is_a_choice and question.fighter == "Ana" and self.will_turn_down:
                answer, self.will_turn_down = question.choices[1].id, False
            if question.kind == "counter" and len(question.choices) > 2 and self.rehearsal.deed != "countered":
                answer = next((c.id for c in question.choices if c.label in (DEED, "Probe")), answer)
            self._note(GAME.apply(self.battle, commands.Answer(question.fighter, answer), DM, self.dice))

    def send(self, command):
        if not self.battle.winner:
            self._told(GAME.apply(self.battle, command, DM, self.dice))

    def _start(self):
        # An upkeep is Magic spent without a tag, which could set off a part too early.
        sooty = language.Status("Sooty", "fire", upkeep=0 if self.wish.tags else 1)
        play = Play(Battle(lent=[Entry("Soot", "skill", statuses={"sooty": sooty})]), self.dice)
        self.battle = play.battle
        roster.enter(play, self.entrants)
        for fighter in self.battle.standing:  # something for every effect to act on
            fighter.statuses.append(Held("sooty", "lent/0"))
            fighter.bonuses.append(Gained("magic_regen", 1, "a song"))
            fighter.stored = [language.Bonus("wisdom", 1)]
        if self.has_status:
            self.battle.fighters["Ana"].statuses.append(Held("own", "Ana/0", self.rehearsal.giver))
        self._prime(is_early=True)
        play.then(Pass("initiative"))
        task_runner.run(play)
        self._told(play.events)
        self._prime(is_early=False)

    def _prime(self, is_early):
        for name, state in self.rehearsal.primed:
            if is_early != (state in ("own_turn", "charging")):
                _prime(self.battle, name, state)
            elif state == "bleeding" and self.rehearsal.quirk == LATE_BLEEDING:
                self.battle.fighters[name].bonuses.append(Gained("regen", -1, "a cut"))

    def _use(self, by, name, *at):
        fighter = self.battle.fighters[by]
        ability = next((each for each in abilities_of(self.battle, fighter) if each.action.name == name), None)
        if ability is None:
            raise Refusal("It is gone.")
        if ability.action.charge:
            turn, self.battle.turn = self.battle.turn, by
            self.send(commands.Charge(by, ability.id))
            self.battle.turn = self.battle.turn and turn if self.rehearsal.deed != "charge" else self.battle.turn
        self.send(commands.UseAbility(by, ability.id, at if takes_a_choice(ability.action) else ()))

    def _at_camp(self):
        deed, wish = self.rehearsal.deed, self.wish
        kinds = {"jump": "jump", "fall": "fall", "lift": "lift", "spot_check": "spot", "contest": "spot"}
        kinds |= {"sneak_up": "sneak_up", "steal": "steal", "attack_roll": "spot"}
        kind = kinds.get(wish.among(None, *kinds), "stat") if deed == "check" else deed.removeprefix("deadly ")
        number = {"fall": 20, "jump": 20, "lift": 200}.get(kind) if deed != "deadly fall" else 99
        opponent = (
            next(each.sheet for each in self.entrants if each.id == "Orc") if kind in checks.OPPOSED else None
        )
        check = checks.Check(kind, wish.stat, number, opponent, with_tool="tool" in wish.tags)
        outcome = checks.attempt(self.entrants, self.rehearsal.by, check, self.dice)
        self.lines = [msgspec.json.encode(passage).decode() for passage in outcome.told_to_dm]

    def play(self):
        deed, by, on, *_ = self.rehearsal
        if deed in ("fall", "deadly fall", "check", "hide", "spot", "steal"):
            self._at_camp()
            return
        self._start()
        name = "Probe" if deed.startswith(("use", "fail")) else DEED
        if deed == "wait":
            for _ in range(8):
                self.send(commands.EndTurn(self.battle.turn))
        elif deed == "join":
            for twin in (each for each in self.entrants if each.id in ("Bo", "Orc")):
                late = structs.replace(twin, id="", sheet=structs.replace(twin.sheet, name="Late"))
                self._told(GAME.join(self.battle, [late], self.dice)[1])
        elif deed.endswith("counter"):
            self._use(on, "Jab", by)
        else:
            if deed == "use out of turn":
                self.battle.turn = on
            is_on_two = deed.endswith("on two") or (name == DEED and self.wish.is_for_several)
            self._use(by, name, on, *([SPARE[on]] if is_on_two and on in SPARE else []))
        ana = self.battle.fighters["Ana"]
        self.lines.append(str([numbers.stat(self.battle, ana, stat) for stat in STATS]))


@lru_cache(20_000)
def _log(rehearsal, wish, encoded):
    run = _Run(rehearsal, wish, msgspec.json.decode(encoded, type=Entry))
    try:
        run.play()
    except Refusal:
        run.lines.append("refused")
    standing = {fighter.id for fighter in run.battle.standing} if run.battle else set()
    return Counter(run.lines), standing


def difference(rehearsal, wish, entry, without):
    """Gives the lines that the part adds, those that it takes away, and who is left standing without it."""
    plain, standing = _log(rehearsal, wish, msgspec.json.encode(without))
    played, _ = _log.__wrapped__(rehearsal, wish, msgspec.json.encode(entry))
    return played - plain, plain - played, standing
