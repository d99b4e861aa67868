"""Adds the fields of a thing's trial to its slip: a check, a riddle, or a battle with its phases."""

from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

from django import forms
from msgspec.structs import replace

from adventures.editor import slips
from adventures.editor.doors import LockedSlip
from compendium.models import Entry
from rules.adventures.authoring import editing, patterns
from rules.adventures.model import Battle, Check, Counts, Phase, Riddle, Thing
from rules.game import MAX_FOES
from rules.refusal import Refusal
from ui.versions import version_of

MOST_PHASES = 20
_SHARES = {0.75: "three quarters", 0.5: "half", 0.25: "a quarter"}


class Counted(NamedTuple):
    """Holds the fields for so many of one entry."""

    entry: Entry | None
    which: forms.BoundField
    how_many: forms.BoundField
    value: str  # of the button that removes it, or blank if it must stay


class CountedList(NamedTuple):
    rows: list[Counted]
    add: forms.BoundField


class Lines(forms.CharField):
    """Takes a list, one to a line."""

    def __init__(self, most: int, longest: int, **options: Any) -> None:
        super().__init__(widget=forms.Textarea(attrs={"rows": 2}), **options)
        self.most, self.longest = most, longest

    def prepare_value(self, value: Any) -> str:
        return "\n".join(" ".join(line.split()) for line in value)

    def clean(self, value: Any) -> tuple[str, ...]:
        lines = tuple(line.strip() for line in super().clean(value).splitlines() if line.strip())
        if len(lines) > self.most or any(len(line) > self.longest for line in lines):
            raise forms.ValidationError(f"This takes at most {self.most} lines of {self.longest:,} characters.")
        return lines


class TrialSlip(LockedSlip[Thing]):
    def offer_trial(self) -> None:
        thing, game = self.part, self.work.game
        self.lists: dict[str, editing.Path] = {}
        foe = patterns.usual_foe(game)
        usual = {
            "check": patterns.usual_check(game),
            "riddle": patterns.RIDDLE,
            "battle": foe and Battle({foe: 1}),
        }
        choices = [("", "Nothing"), *((name, f"A {name}") for name, trial in usual.items() if trial)]

        def save(name: str) -> None:
            self.put(replace(self.part, **dict.fromkeys(usual) | ({name: usual[name]} if name else {})))

        now = next((name for name in usual if getattr(thing, name)), "")
        self.offer("trial", slips.choice("What stands in the way", choices), save, now)
        if thing.check:
            self._offer_check(thing.check)
        if thing.riddle:
            self._offer_riddle(thing.riddle)
        if thing.battle:
            self._offer_battle(thing.battle)

    # So many of each: foes, reinforcements and loot.

    def counted_list(self, shelf: str, noun: str, most: int, *path: str | int) -> CountedList:
        name, counts, rows = "_".join(map(str, path)), editing.value_at(self.part, path), []
        self.lists[name] = path
        for key, count in counts.items():
            entry, row = self.work.adventure.entries.get(key), f"{name}_{crc32(key.encode()):x}"
            picker = self.work.picker(shelf, noun.capitalize(), None)
            which = self.offer(row, picker, partial(self._swap, path, key), entry)
            stepper = slips.number(f"How many of {entry or key}", 1, max(most, count), required=True)
            how_many = self.offer(f"{row}_count", stepper, partial(self._count, path, key), count)
            must_stay = path[-1] == "foes" and len(counts) == 1
            rows.append(Counted(entry, which, how_many, "" if must_stay else f"{name} {key}"))
        words = f"Add {'an' if noun == 'item' else 'a'} {noun}"
        add = self.offer(f"{name}_add", self.work.picker(shelf, words, f"{words}…"), partial(self._add, path))
        return CountedList(rows, add)

    def _counts(self, path: editing.Path) -> Counts:
        return dict(editing.value_at(self.part, path))

    def _count(self, path: editing.Path, key: str, count: int) -> None:
        self.change(path, self._counts(path) | {key: count})

    def _add(self, path: editing.Path, entry: Entry | None) -> None:
        if key := self.work.key_for(entry):
            self._count(path, key, self._counts(path).get(key, 0) + 1)

    def _swap(self, path: editing.Path, old: str, entry: Entry) -> None:
        new, counts = self.work.key_for(entry), dict[str, int]()
        for key, count in self._counts(path).items():
            key = new if key == old else key
            counts[key] = counts.get(key, 0) + count
        self.change(path, counts)

    def do_remove(self, value: str) -> None:
        name, _, key = value.partition(" ")
        if path := self.lists.get(name):
            counts = {each: count for each, count in self._counts(path).items() if each != key}
            if path[-1] == "foes" and not counts:
                raise Refusal("A battle needs a foe.")
            self.change(path, counts)

    # Checks and riddles.

    def _offer_check(self, check: Check) -> None:
        checks = self.work.game.camp.checks

        def save(kind: str) -> None:
            self.change(["check"], patterns.mended(replace(check, kind=kind), checks, self.part.name))

        self.offer(
            "check_kind", slips.choice("Check", list(checks.kinds.items()), required=True), save, check.kind
        )
        self.plain(slips.number("Against", 1, 9999, help_text=checks.number_means(check.kind)), "check", "number")
        if check.kind in checks.opposed:
            self.entry(self.work.picker("enemies", "Opponent", "Just the number"), "check", "opponent")
        self.plain(slips.name_field("Reason", required=False, help_text="Players see it."), "check", "reason")
        switches = {"hidden": "Hide what it is against", "private": "Keep it from the other players"}
        self.check_extras = [self.plain(slips.number("Bonus to the roll", -99, 99), "check", "dice", blank=0)]
        for name, label in (switches | dict(checks.switches(check.kind))).items():
            self.check_extras.append(self.plain(slips.tick(label), "check", name))

    def _offer_riddle(self, riddle: Riddle) -> None:
        needed: dict[str, Any] = {
            "required": True,
            "error_messages": {"required": "A riddle needs a question and an answer."},
        }
        question = slips.prose("Question", **needed)
        about = "One to a line. Capitals, accents, articles and punctuation do not matter."
        answers = Lines(50, 120, label="Answers", help_text=about, **needed)
        for name, field in (("question", question), ("answers", answers)):
            if getattr(riddle, name) == getattr(patterns.RIDDLE, name):
                field.widget.attrs["data-sample"] = ""  # which typing replaces
            self.plain(field, "riddle", name)
        about = "One to a line. Each wrong answer brings the next."
        self.plain(Lines(20, 10_000, label="Hints", help_text=about, required=False), "riddle", "hints")

    # Battles.

    def _offer_battle(self, battle: Battle) -> None:
        self.foes = self.counted_list("enemies", "foe", MAX_FOES, "battle", "foes")
        self.phases = [self._offer_phase(battle, place, phase) for place, phase in enumerate(battle.phases)]
        self.battle_extras = [self.plain(slips.tick("Hide the foes' numbers and dice"), "battle", "veiled")]
        if self.work.has_maps:
            self.entry(self.work.picker("maps", "Map", "Open ground"), "battle", "map")
            sides = [("", "Nobody"), ("party", "The party"), ("foes", "The foes")]
            self.battle_extras += [
                self.plain(slips.choice("Who has the surprise", sides), "battle", "surprise"),
                self.plain(slips.tick("Tell the foes' numbers at the end"), "battle", "told_at_end"),
            ]
        sceneries = slips.scenery_field("The room's").choices
        self.battle_extras.append(self.plain(slips.choice("The battle's scenery", sceneries), "battle", "scenery"))

    def _beginnings(self, battle: Battle, phase: Phase) -> tuple[dict[str, tuple[str, Phase]], str]:
        """Returns each way for a phase to begin, with its words and its outcome, and the present one."""
        entries, bare = self.work.adventure.entries, replace(phase, at_or_below=None, falls=False, round=None)
        ways = {}
        for foe in editing.cast_of(battle):
            name = entries.get(foe, foe)
            for share in sorted({*_SHARES, phase.at_or_below or 0.5}, reverse=True):
                words = f"When {name} is down to {_SHARES.get(share, f'{share:.0%}')}"
                ways[f"{share} {foe}"] = words, replace(bare, foe=foe, at_or_below=share)
            ways[f"falls {foe}"] = f"When {name} falls", replace(bare, foe=foe, falls=True)
        for round in sorted({2, 3, 4, 5, phase.round or 2}):
            ways[f"round {round}"] = f"When round {round} starts", replace(bare, round=round)
        return ways, next((value for value, (_, outcome) in ways.items() if outcome == phase), "")

    def _offer_phase(self, battle: Battle, place: int, phase: Phase) -> dict[str, Any]:
        work, path, name = self.work, ("battle", "phases", place), f"battle_phases_{place}"
        ways, now = self._beginnings(battle, phase)
        when = slips.choice(f"Phase {place + 1}", [(value, way[0]) for value, way in ways.items()], required=True)
        example = "It shrieks, and the walls begin to crack."
        effects = [self.entry(work.picker("enemies", "It turns into", "Nothing else"), *path, "becomes")]
        if statuses := list(work.game.phase_statuses().items()):
            effects.append(self.plain(slips.choice("A status", [("", "None"), *statuses]), *path, "status"))
        if phase.status:
            whom = [("foe", "That foe"), ("foes", "Every foe"), ("party", "The party")]
            effects.append(self.plain(slips.choice("Goes to", whom, required=True), *path, "to"))
        if fields := list(work.game.phase_fields().items()):
            effects.append(self.plain(slips.choice("The field", [("", "As it was"), *fields]), *path, "field"))
        if phase.at_or_below:

            def save(percent: int) -> None:
                self.change([*path, "at_or_below"], percent / 100)

            share = slips.number("At what %", 1, 100, required=True, widget=forms.NumberInput)
            effects.append(self.offer(f"{name}_share", share, save, round(phase.at_or_below * 100)))
        if phase.round:
            cast = [(key, str(work.adventure.entries.get(key, key))) for key in editing.cast_of(battle)]
            effects.append(
                self.plain(
                    slips.number("In round", 1, 99, required=True, widget=forms.NumberInput), *path, "round"
                )
            )
            effects.append(self.plain(slips.choice("The foe that changes", [("", "None"), *cast]), *path, "foe"))
        return {
            "when": self.offer(f"{name}_when", when, lambda value: self.change(path, ways[value][1]), now),
            "text": self.plain(slips.prose("Players are told", example), *path, "text"),
            "joining": self.counted_list("enemies", "newcomer", MAX_FOES, *path, "add"),
            "effects": effects,
            "value": f"{place} {version_of(phase.foe, phase.at_or_below, phase.round)}",
        }

    def do_add_phase(self, _: str) -> None:
        if not (battle := self.part.battle):
            raise Refusal("This thing no longer has a battle.")
        if len(battle.phases) >= MOST_PHASES:
            raise Refusal(f"A battle has at most {MOST_PHASES} phases.")
        self.change(["battle", "phases"], (*battle.phases, patterns.next_phase(battle)))
        self.work.label = f"adding a phase to {self.title}"
        self.work.focus = slips.id_of(self.kind, self.key, f"battle_phases_{len(battle.phases)}_text")

    def do_remove_phase(self, value: str) -> None:
        """A phase has no id, so `value` has its place and a sign of how it begins."""
        battle = self.part.battle
        if not battle or value not in (values := [phase["value"] for phase in self.phases]):
            raise Refusal("That phase has changed elsewhere. Look again.")
        place = values.index(value)
        self.change(["battle", "phases"], battle.phases[:place] + battle.phases[place + 1 :])
        self.work.label = f"removing a phase of {self.title}"
