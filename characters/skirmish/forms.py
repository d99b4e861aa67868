from collections.abc import Iterator
from typing import Any

import msgspec
from django import forms
from django.conf import settings

from accounts.models import User
from characters import pictures
from characters.building import why_not_named
from characters.models import Character, Entry
from characters.skirmish.building import Plan, faults_of
from common.fields import NameField, ProseField, Stepper
from common.versions import VersionField
from rules.games import SKIRMISH
from rules.skirmish.build import MOST_FROM_WEAKNESSES, STARTING_ITEMS, Ranks, budget
from rules.skirmish.entries import FORMS, MAX_RANK, STATS, Map, Trait
from rules.skirmish.sheet import Known, Sheet
from rules.words import sentence

_STAT_HELP = {"stamina": "10 SP a rank", "willpower": "10 WP a rank", "speed": "Act first, move far, avoid shots"}


def _rank(label: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        min_value=0,
        max_value=MAX_RANK,
        initial=0,
        required=False,
        widget=Stepper,
        help_text=help_text,
    )


class BuilderForm(forms.Form):
    name = NameField(max_length=40)
    description = ProseField(max_length=4000, required=False)
    version = VersionField()

    def __init__(self, data: Any, owner: User, saved: Character | None = None) -> None:
        held, secrets = (saved.held("trait"), list(map(str, saved.held("weakness")))) if saved else ([], [])
        initial: dict[str, Any] = {"weaknesses": secrets}
        if saved:
            initial |= {name: getattr(saved, name) for name in self.base_fields} | saved.build_data["stats"]
            initial |= {f"rank_{each.entry_id}": each.rank for each in held}
            initial |= {f"drawback_{each.entry_id}": each.with_drawback for each in held}
        super().__init__(data, initial=initial)
        self.owner, self.saved = owner, saved
        offered = Entry.objects.offered(SKIRMISH)
        others = offered.filter(kind="trait").exclude(name__in=list(map(str, held)))
        self.traits = [*(each.entry for each in held), *others]
        for stat in STATS:
            self.fields[stat] = _rank(stat.capitalize(), _STAT_HELP[stat])
        for entry in self.traits:
            self.fields[f"rank_{entry.pk}"] = _rank(f"Rank in {entry}")
            if drawback := entry.read(Trait).drawback:
                label = f"Take {drawback.name}, for +1"
                self.fields[f"drawback_{entry.pk}"] = forms.BooleanField(label=label, required=False)
        names = dict.fromkeys([*(form.capitalize() for form in FORMS), *secrets, *map(str, self.traits)])
        self.fields["weaknesses"] = forms.MultipleChoiceField(
            choices=[(name, name) for name in names],
            widget=forms.CheckboxSelectMultiple,
            required=False,
            disabled=bool(saved and saved.has_quested),
            help_text=f"To a form of attack, or to one Trait. Each gives 1 AP, up to {MOST_FROM_WEAKNESSES}.",
        )
        for n in range(0 if saved else STARTING_ITEMS):
            self.fields[f"item_{n}"] = forms.ModelChoiceField(
                offered.filter(kind="item"), label=f"Item {n + 1}", required=False, empty_label="None"
            )

    @property
    def stat_fields(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STATS]

    @property
    def item_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("item_")]

    def shelves(self) -> Iterator[tuple[str, bool, list[tuple[Trait, list[forms.BoundField]]]]]:
        """Each with its title, whether anything on it is chosen, and its Traits with their fields."""
        chosen = self.planned.traits
        for kind, reach in [(kind, reach) for kind in ("physical", "mental") for reach in ("melee", "ranged")]:
            shelf = [
                entry
                for entry in self.traits
                if (entry.read(Trait).type, entry.read(Trait).range) == (kind, reach)
            ]
            rows = [
                (
                    entry.read(Trait),
                    [self[n] for n in (f"rank_{entry.pk}", f"drawback_{entry.pk}") if n in self.fields],
                )
                for entry in shelf
            ]
            yield f"{kind} {reach}".title(), any(entry in chosen for entry in shelf), rows

    @property
    def planned(self) -> Plan:
        """As far as it is typed."""
        values = getattr(self, "cleaned_data", self.initial)
        ranks = {
            entry: Ranks(values.get(f"rank_{entry.pk}") or 0, bool(values.get(f"drawback_{entry.pk}")))
            for entry in self.traits
        }
        return Plan(
            values.get("name", ""),
            values.get("description", ""),
            {stat: values.get(stat) or 0 for stat in STATS},
            {entry: each for entry, each in ranks.items() if each != Ranks()},
            list(dict.fromkeys(values.get("weaknesses", ()))),
            [item for n in range(STARTING_ITEMS) if (item := values.get(f"item_{n}"))],
        )

    def clean(self) -> None:
        plan = self.planned
        if reason := why_not_named(self.owner, plan.name, self.saved):
            self.add_error("name", reason)
        for fault in faults_of(plan, self.saved):
            self.add_error(None, fault)

    def preview(self) -> dict[str, Any]:
        plan = self.planned
        known = (
            Known("", entry.read(Trait), each.rank, each.with_drawback) for entry, each in plan.traits.items()
        )
        return {
            "plan": plan,
            "sheet": Sheet(plan.name, {stat: plan.stats[stat] for stat in STATS}, tuple(known)),
            "budget": budget(plan.build, self.saved.advancement_points if self.saved else settings.STARTING_AP),
            "faults": faults_of(plan, self.saved),
        }


class MapForm(forms.Form):
    name = NameField(max_length=60)
    rows = ProseField(
        label="The squares, as text",
        max_length=4000,
        rows=10,
        help_text="A row to a line: . is floor, # a wall, P a place for the party's tokens, F one for the foes'.",
    )
    picture = pictures.PictureField(
        label="A picture behind the grid", required=False, more_help="It is stretched to fit."
    )
    version = VersionField()
    no_picture = forms.BooleanField(label="Remove the picture", required=False)

    def clean_rows(self) -> tuple[str, ...]:
        rows = tuple("".join(row.upper().split()) for row in self.cleaned_data["rows"].splitlines() if row.strip())
        try:
            Map("A map", rows)
        except ValueError as error:
            raise forms.ValidationError(sentence(str(error))) from None
        return rows

    def drawn_over(self, earlier: Map) -> Map:
        """Pictures are never deleted: a replay may still show one."""
        values = self.cleaned_data
        picture = "" if values["no_picture"] else earlier.picture
        picture = pictures.store_whole(values["picture"], "maps") if values["picture"] else picture
        return msgspec.structs.replace(earlier, name=values["name"], rows=values["rows"], picture=picture)
