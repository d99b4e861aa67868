"""Pasting a profile, and correcting what was read."""

from typing import Any

from django import forms
from msgspec import structs

from accounts.models import User
from characters import importing
from characters.building import why_not_named
from characters.models import Entry
from common.fields import NameField, ProseField, Stepper
from rules.refusal import Refusal
from rules.zurpg import entries
from rules.zurpg.build import BLANK
from rules.zurpg.forum import markup
from rules.zurpg.forum.kinds import with_kind
from rules.zurpg.forum.profile import LARGEST_STAT, LARGEST_SUM, Box, Reading
from rules.zurpg.forum.reader import read_profile
from rules.zurpg.terms import AFFINITIES, BOUGHT, KINDS, label

_NUMBERS = {"heart_containers": LARGEST_STAT, "rupees": LARGEST_SUM, "awarded_points": LARGEST_STAT}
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
    file = forms.FileField(label="Or upload it", required=False)

    def clean(self) -> None:
        upload, self.source = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        try:
            if upload:
                self.source = markup.decode(upload.read(markup.MAX_BYTES + 1))
            if not self.source.strip() and not self.errors:
                raise Refusal("Paste a profile, or choose a file.")
            self.reading = read_profile(self.source)
            self.source = markup.clean(self.source)
            if len(self.reading.profile.boxes) > importing.MAX_BOXES:
                raise Refusal(f"A profile brings at most {importing.MAX_BOXES} items and skills.")
        except Refusal as refusal:
            if not self.errors:
                self.add_error(None, refusal.reason)


class CorrectionForm(forms.Form):
    name = NameField(max_length=40)
    race = forms.ModelChoiceField(Entry.objects.races(), empty_label="Choose…")
    affinities = forms.MultipleChoiceField(
        choices=[(each, label(each)) for each in AFFINITIES], widget=forms.CheckboxSelectMultiple, required=False
    )
    description = ProseField(max_length=4000, required=False)
    other_bonuses = ProseField(max_length=1000, rows=2, required=False)

    def __init__(self, data: Any, owner: User, reading: Reading) -> None:
        profile, race = reading.profile, importing.race_for(reading.profile)
        self.owner, self.reading, self.matches = owner, reading, importing.matches_for(profile.boxes)
        initial = {**structs.asdict(profile), **{str(stat): n for stat, n in profile.stats.items()}, "race": race}
        initial["description"] = "\n".join(filter(None, [profile.description, *reading.unplaced]))[:4000]
        super().__init__(data, initial=initial)
        for stat in BOUGHT:
            self.fields[stat] = forms.IntegerField(min_value=BLANK[stat], max_value=LARGEST_STAT, widget=Stepper)
        for name, most in _NUMBERS.items():
            self.fields[name] = forms.IntegerField(label=label(name), min_value=0, max_value=most)
        for n, match in enumerate(self.matches):
            choices = [("ours", "The compendium's")] if match.entry else []
            choices.append(("written", "As written"))
            choices += [(kind, f"As: {name.lower()}") for kind, name in _KINDS.items() if not match.box.exact]
            choices.append(("skip", "Leave it out"))
            suggested = "skip" if importing.has_already(match.box, race) else "ours" if match.agrees else "written"
            self.fields[f"box_{n}"] = forms.ChoiceField(
                label=f"Bring {match.box.entry.name}", choices=choices, initial=suggested
            )

    @property
    def number_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*BOUGHT, *_NUMBERS)]

    @property
    def rows(self) -> list[tuple[importing.Match, forms.BoundField]]:
        return [(match, self[f"box_{n}"]) for n, match in enumerate(self.matches)]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if reason := why_not_named(self.owner, name, None):
            raise forms.ValidationError(reason)
        return name

    def corrected(self) -> tuple[Reading, list[Box]]:
        values, boxes = self.cleaned_data, []
        for n, match in enumerate(self.matches):
            choice, entry = values[f"box_{n}"], match.box.entry
            if choice == "ours" and match.entry:
                entry = match.entry.read(entries.Entry)
            elif choice in _KINDS:
                kind, hands = choice.split()
                entry = with_kind(entry, kind, int(hands))
            boxes += [structs.replace(match.box, entry=entry)] * (choice != "skip")
        changes = {
            name: values[name] for name in ("name", "affinities", "description", "other_bonuses", *_NUMBERS)
        }
        profile = structs.replace(self.reading.profile, stats={stat: values[stat] for stat in BOUGHT}, **changes)
        return structs.replace(self.reading, profile=profile), boxes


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
        )
