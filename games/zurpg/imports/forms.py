"""Holds the forms for pasting a profile, correcting what was read, and answering an import."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from msgspec import structs

from accounts.models import User
from characters.roster import why_not_named
from compendium.pickers import PickOne, Shelf
from games.zurpg.imports import importing
from rules.dice import Handful
from rules.refusal import Refusal, refuse_if
from rules.words import label
from rules.zurpg import ZURPG
from rules.zurpg.content.entries import Race
from rules.zurpg.forum import markup
from rules.zurpg.forum.block import read_initiative
from rules.zurpg.forum.fitting import Outcome, outcome_of
from rules.zurpg.forum.kinds import why_no_spell, with_kind, with_reach
from rules.zurpg.forum.matching import attacks_of, is_on_every_sheet
from rules.zurpg.forum.profile import LARGEST_STAT, LARGEST_SUM, LONGEST_DESCRIPTION, Box, Reading
from rules.zurpg.language.terms import AFFINITIES, BOUGHT, KINDS, Stat
from rules.zurpg.sheets.build import BLANK
from ui.fields import IconCheckboxes, NameField, ProseField, Stepper

A_PAGE = 48  # items and skills
_NUMBERS = ("heart_containers", "rupees", "awarded_points")
_BONUSES: tuple[Stat, ...] = (*BOUGHT, "attack_dice", "defense_dice", "armor")
_AFFINITIES = [(each, label(each)) for each in AFFINITIES]
_KINDS = {f"{kind} 0": label(kind) for kind in KINDS if kind != "weapon"}
_KINDS = {"weapon 1": "One-handed weapon", "weapon 2": "Two-handed weapon", **_KINDS, "misc 0": "Always-on item"}


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Paste the profile",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        help_text="The post's BBCode, the text copied from its page, or this site's own export.",
    )
    file = forms.FileField(label="Or upload it", required=False, help_text="A text file, saved as UTF-8.")

    def clean(self) -> None:
        upload, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        try:
            if upload:
                text = markup.decode(upload.read(markup.MAX_BYTES + 1))
            if not text.strip() and not self.errors:
                raise Refusal("Paste a profile, or choose a file.")
            # A browser sends each line break as two characters, which must not count against the limit.
            self.source = text.replace("\r\n", "\n")
            self.reading = importing.read(self.source)
            if len(self.reading.profile.boxes) > importing.MAX_BOXES:
                raise Refusal(f"A profile lists at most {importing.MAX_BOXES} items and skills.")
        except Refusal as refusal:
            if not self.errors:
                self.add_error(None, refusal.reason)


@dataclass
class Row:
    match: importing.Match
    choice: forms.BoundField
    more: list[forms.BoundField]
    comes_anyway: bool


class CorrectionForm(forms.Form):
    name = NameField(max_length=40)
    affinities = forms.MultipleChoiceField(choices=_AFFINITIES, widget=IconCheckboxes, required=False)
    description = ProseField(max_length=LONGEST_DESCRIPTION, required=False)
    other_bonuses = ProseField(max_length=1000, rows=2, required=False)
    initiative = forms.CharField(required=False, max_length=20)
    unexplained = forms.ChoiceField(
        label="What no item or skill explains",
        choices=[("carry", "Carry it over"), ("skip", "Leave it out")],
        initial="carry",
        required=False,
    )

    def __init__(self, data: Any, owner: User, reading: Reading) -> None:
        profile = reading.profile
        self.owner, self.reading, self.matches = owner, reading, importing.matches_for(profile.boxes)
        self.portrait: UploadedFile | None = None
        initial = {**structs.asdict(profile), **{str(stat): n for stat, n in profile.stats.items()}}
        initial |= {f"bonus_{stat}": bonus for stat, bonus in reading.bonuses.items()}
        initial["description"] = reading.description[:LONGEST_DESCRIPTION]
        initial["initiative"] = str(reading.initiative or "")
        super().__init__(data, initial=initial)
        self._offer_races()
        for stat in BOUGHT:
            self.fields[stat] = forms.IntegerField(min_value=BLANK[stat], max_value=LARGEST_STAT, widget=Stepper)
        for name in _NUMBERS:
            self.fields[name] = forms.IntegerField(label=label(name), min_value=0, max_value=LARGEST_SUM)
        for bonus in _BONUSES:
            self.fields[f"bonus_{bonus}"] = forms.IntegerField(label=label(bonus), required=False)
        if reading.portrait:
            self.fields["with_portrait"] = forms.BooleanField(
                label="Bring the portrait", initial=True, required=False
            )
        for n, match in enumerate(self.matches):
            self._offer_box(n, match)
        # The buttons that turn the page ask for a preview, by the page's number.
        self.page = Paginator(range(len(self.matches)), A_PAGE).get_page(self.data.get("preview"))
        if self.is_bound:  # of the other pages, only the corrections are sent
            sent: Any = copy(self.data)
            for n in range(len(self.matches)):
                sent.setdefault(f"box_{n}", self[f"box_{n}"].initial)
            self.data = sent

    def _offer_races(self) -> None:
        """Sets up the field for the race.

        A retired race, or one that the site does not have, is offered only to the profile that has it.
        """
        profile = self.reading.profile
        self.initial["race"] = own = importing.race_for(profile)
        self.unknown_race = None if own else profile.race_rules
        blank, help_text = "Choose…", ""
        if self.unknown_race:
            blank = f"{self.unknown_race.name}, as written"
            help_text = f"The site has no such {self.unknown_race.name}, so it waits for a DM."
        elif self.reading.is_raceless:
            blank = "None yet"
        elif own and own.retired:
            help_text = f"{own} is retired, so it waits for a DM."
        elif profile.race and not own:
            help_text = f"The site has no race called {profile.race[:60]}."
        self.fields["race"] = PickOne(
            Shelf("races", self.owner, ZURPG),
            [own],
            required=not (self.unknown_race or self.reading.is_raceless),
            empty_label=blank,
            help_text=help_text,
        )

    def _offer_box(self, n: int, match: importing.Match) -> None:
        entry = match.box.entry
        choices = [("ours", "The compendium's")] if match.entry else []
        choices.append(("written", "As written"))
        if not match.box.exact:
            choices += [(kind, f"As: {name.lower()}") for kind, name in _KINDS.items()]
        self.fields[f"box_{n}"] = forms.ChoiceField(
            label=f"Bring {entry.name}",
            choices=[*choices, ("skip", "Leave it out")],
            initial="ours" if match.agrees else "written",
        )
        if match.box.exact:
            return
        self.fields[f"affinity_{n}"] = forms.ChoiceField(
            label="Its affinity", choices=[("", "As read"), *_AFFINITIES], required=False
        )
        if attacks_of(entry):
            self.fields[f"reach_{n}"] = forms.ChoiceField(
                label="Its attacks",
                choices=[("", "As read"), ("melee", "Melee"), ("ranged", "Ranged")],
                required=False,
            )

    @property
    def number_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*BOUGHT, *_NUMBERS)]

    @property
    def bonus_fields(self) -> list[forms.BoundField]:
        return [*(self[f"bonus_{stat}"] for stat in _BONUSES), self["initiative"]]

    def _fields_of(self, n: int) -> list[forms.BoundField]:
        return [self[name] for name in (f"box_{n}", f"affinity_{n}", f"reach_{n}") if name in self.fields]

    def _is_shown(self, n: int) -> bool:
        return n in self.page.object_list or any(field.errors for field in self._fields_of(n))

    @property
    def rows(self) -> list[Row]:
        """Returns the rows of this page, and any other row that has a fault."""
        rows = []
        for n, match in enumerate(self.matches):
            if self._is_shown(n):
                choice, *more = self._fields_of(n)
                comes_anyway = is_on_every_sheet(match.box, self.outcome.profile.race_rules) is not None
                rows.append(Row(match, choice, more, comes_anyway))
        return rows

    @property
    def corrections_elsewhere(self) -> list[forms.BoundField]:
        others = [field for n in range(len(self.matches)) if not self._is_shown(n) for field in self._fields_of(n)]
        return [field for field in others if field.data and field.data != field.initial]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if reason := why_not_named(self.owner, name, None):
            raise forms.ValidationError(reason)
        return name

    def clean_initiative(self) -> str:
        typed: str = self.cleaned_data["initiative"]
        if typed and not read_initiative(typed):
            raise forms.ValidationError("Write it as dice, such as 1d10.")
        return typed

    def clean(self) -> None:
        for n, match in enumerate(self.matches):
            try:
                self._box(n, match)
            except Refusal as refusal:
                self.add_error(f"box_{n}", refusal.reason)

    def draw_portrait(self) -> bool:
        """Redraws the imported portrait, and returns whether the form is still valid.

        It runs apart from the other checks, which run at every change of the preview.
        """
        try:
            self.portrait = importing.portrait_of(self.reading) if self._value("with_portrait") else None
        except Refusal as refusal:
            self.add_error("with_portrait", f"{refusal.reason} Untick this to go on without it.")
        return not self.errors

    def _value(self, name: str) -> Any:
        """Returns a field's corrected value, or the value that was read if the correction has a fault."""
        if name not in self.fields:
            return None
        return self.cleaned_data[name] if self.is_bound and name not in self.errors else self[name].initial

    def _box(self, n: int, match: importing.Match) -> Box | None:
        choice, entry = self._value(f"box_{n}"), match.box.entry
        if choice == "skip":
            return None
        if choice == "ours":
            return match.as_ours
        if affinity := self._value(f"affinity_{n}"):
            is_unsold = entry.kind == "spell" and affinity == "spirit"
            entry = structs.replace(entry, affinity=affinity, price=None if is_unsold else entry.price)
        if reach := self._value(f"reach_{n}"):
            entry = with_reach(entry, reach)
        if choice not in _KINDS:
            return structs.replace(match.box, entry=entry)
        kind, hands = choice.split()
        if kind == "spell":
            refuse_if(why_no_spell(entry))
        if entry.points and kind != "passive":
            raise Refusal(f"{entry.name} costs Stat Points, which only a passive does.")
        # Whoever says what it is means to bring it, even if the race has something of that name.
        return structs.replace(match.box, entry=with_kind(entry, kind, int(hands)), exact=True)

    @cached_property
    def outcome(self) -> Outcome:
        boxes = [box for n, match in enumerate(self.matches) if (box := self._box(n, match))]
        changes = {
            name: self._value(name) for name in ("name", "affinities", "description", "other_bonuses", *_NUMBERS)
        }
        stats = {stat: self._value(stat) for stat in BOUGHT}
        profile = structs.replace(self.reading.profile, stats=stats, boxes=boxes, **changes)
        bonuses = {stat: bonus for stat in _BONUSES if (bonus := self._value(f"bonus_{stat}")) is not None}
        if initiative := read_initiative(self._value("initiative")):
            bonuses["initiative"] = initiative.sides - Handful().sides
        reading = structs.replace(self.reading, profile=profile, bonuses=bonuses, initiative=initiative)
        chosen = self._value("race")
        race = chosen.read(Race) if chosen else self.unknown_race
        return outcome_of(reading, race, carry_over=self._value("unexplained") != "skip")


class ClaimForm(forms.Form):
    reply = ProseField(label="Message to the player", max_length=2000, rows=2, required=False)

    def __init__(self, data: Any, lines: dict[str, str]) -> None:
        super().__init__(data)
        self.fields["lines"] = forms.MultipleChoiceField(
            label="Grant",
            choices=list(lines.items()),
            initial=list(lines),
            widget=forms.CheckboxSelectMultiple,
            required=False,
            error_messages={"invalid_choice": "The sheet has changed since this page was drawn. Look again."},
        )
