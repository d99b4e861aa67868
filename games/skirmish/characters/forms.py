"""Holds the form of Skirmish's builder."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from django import forms
from django.conf import settings

from accounts.models import User
from accounts.requests import whole_number
from characters.appearance import AppearanceForm
from characters.models import Character, Possession
from characters.roster import why_not_named
from compendium.models import Entry
from compendium.pickers import PickOne, PickSeveral, Shelf
from games.skirmish.characters.building import Plan, faults_of, starting_items
from games.skirmish.characters.sheets import weakness_of
from games.skirmish.characters.traits import entries_with, traits_on_offer
from rules.skirmish import SKIRMISH
from rules.skirmish.content.entries import FORMS, MAX_RANK, STATS, Trait, Weakness
from rules.skirmish.sheets.build import MOST_FROM_WEAKNESSES, STARTING_ITEMS, Ranks, budget
from rules.skirmish.sheets.looks import look_of
from rules.skirmish.sheets.sheet import Known, Sheet
from ui.fields import NameField, ProseField, Stepper

_Row = tuple[Entry, list[forms.BoundField]]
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


class BuilderForm(AppearanceForm):
    name = NameField(max_length=40)
    description = ProseField(max_length=4000, required=False)

    def __init__(self, data: Any, owner: User, saved: Character | None = None, words: str = "") -> None:
        """Builds the fields for a new or a saved character. `words` narrows the Traits that it shows."""
        super().__init__(data)
        self.owner, self.saved = owner, saved
        if saved:
            self.initial = {"name": saved.name, "description": saved.description, **saved.build_data["stats"]}
        self.offer_appearance(saved, has_races=False)
        for stat in STATS:
            self.fields[stat] = _rank(stat.capitalize(), _STAT_HELP[stat])
        self._offer_traits(words)
        self._offer_weaknesses()
        if not (saved and saved.has_quested):
            self._offer_items()

    def _held(self, kind: str) -> list[Possession]:
        return self.saved.held(kind) if self.saved else []

    def _offer_traits(self, words: str) -> None:
        held = self._held("trait")
        self.initial.update({f"rank_{each.entry_id}": each.rank for each in held})
        self.initial.update({f"drawback_{each.entry_id}": each.with_drawback for each in held})
        sent = (name.partition("_") for name, value in self.data.items() if value not in ("", "0"))
        self.chosen = {whole_number(id) for what, _, id in sent if what in ("rank", "drawback")}
        self.traits, self.has_more = traits_on_offer([each.entry for each in held], self.chosen, words)
        for entry in self.traits:
            self.fields[f"rank_{entry.pk}"] = _rank(f"Rank in {entry}")
            if drawback := entry.read(Trait).drawback:
                label = f"Take {drawback.name}, for +1"
                self.fields[f"drawback_{entry.pk}"] = forms.BooleanField(label=label, required=False)

    def _offer_weaknesses(self) -> None:
        held = [weakness_of(each) for each in self._held("weakness")]
        traits, is_fixed = (
            entries_with(each.trait for each in held if each.trait),
            bool(self.saved and self.saved.has_quested),
        )
        # The forms, and whatever it has that is to no Trait in the compendium.
        others = [each for each in held if each.trait not in traits]
        named = {each.identity: each for each in (*(Weakness(form.capitalize()) for form in FORMS), *others)}
        self.named = {each.trait or each.name: each for each in named.values()}
        self.initial.update(
            {
                "weaknesses": [each.trait or each.name for each in others],
                "weak_to": list(traits.values()),
            }
        )
        self.fields["weaknesses"] = forms.MultipleChoiceField(
            choices=[(value, each.name) for value, each in self.named.items()],
            widget=forms.CheckboxSelectMultiple,
            required=False,
            disabled=is_fixed,
            help_text=f"To a form of attack, or to one Trait. Each gives 1 AP, up to {MOST_FROM_WEAKNESSES}.",
        )
        shelf = Shelf("published-traits", self.owner, SKIRMISH)
        self.fields["weak_to"] = PickSeveral(shelf, traits.values(), label="Traits", disabled=is_fixed)

    def _offer_items(self) -> None:
        packed = [each.entry for each in starting_items(self.saved)] if self.saved else []
        self.initial.update({f"item_{n}": entry for n, entry in enumerate(packed)})
        shelf = Shelf("published-items", self.owner, SKIRMISH)
        for n in range(STARTING_ITEMS):
            self.fields[f"item_{n}"] = PickOne(
                shelf, packed, label=f"Item {n + 1}", required=False, empty_label="None"
            )

    @property
    def stat_fields(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STATS]

    @property
    def item_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("item_")]

    def _row(self, entry: Entry) -> _Row:
        names = (f"rank_{entry.pk}", f"drawback_{entry.pk}")
        return entry, [self[name] for name in names if name in self.fields]

    def rows(self) -> list[_Row]:
        """Returns a row for each Trait, with the chosen ones first."""
        chosen = self.planned.traits
        return [self._row(entry) for entry in sorted(self.traits, key=lambda entry: entry not in chosen)]

    def found(self) -> list[_Row]:
        """Returns a row for each Trait that a search found.

        The character's own are shown at rank 0: the page still has any that are higher.
        """
        self.initial = {}
        return [self._row(entry) for entry in self.traits]

    def shelves(self) -> Iterator[tuple[str, bool, list[_Row]]]:
        """Yields each group of Traits by type and range: its title, whether any is chosen, and its rows."""
        chosen = self.planned.traits
        for kind, reach in product(("physical", "mental"), ("melee", "ranged")):
            shelf = [e for e in self.traits if (e.read(Trait).type, e.read(Trait).range) == (kind, reach)]
            yield f"{kind} {reach}".title(), any(entry in chosen for entry in shelf), list(map(self._row, shelf))

    @property
    def planned(self) -> Plan:
        """Returns the plan for the character, as far as it has been typed."""
        values = getattr(self, "cleaned_data", self.initial)
        ranks = {
            entry: Ranks(values.get(f"rank_{entry.pk}") or 0, bool(values.get(f"drawback_{entry.pk}")))
            for entry in self.traits
        }
        weaknesses = [self.named[value] for value in values.get("weaknesses", ())]
        weaknesses += [Weakness(entry.name, entry.read(Trait).key) for entry in values.get("weak_to", ())]
        return Plan(
            values.get("name", ""),
            values.get("description", ""),
            {stat: values.get(stat) or 0 for stat in STATS},
            {entry: each for entry, each in ranks.items() if each != Ranks()},
            list(dict.fromkeys(weaknesses)),
            [item for n in range(STARTING_ITEMS) if (item := values.get(f"item_{n}"))],
            self.appearance,
        )

    def clean(self) -> None:
        plan = self.planned
        if reason := why_not_named(self.owner, plan.name, self.saved):
            self.add_error("name", reason)
        if not self.chosen <= {entry.pk for entry in self.traits}:
            self.add_error(
                None, "A Trait that you chose is no longer on offer. Look over the rest, and save again."
            )
        for fault in faults_of(plan, self.saved):
            self.add_error(None, fault)

    def preview(self) -> dict[str, Any]:
        plan = self.planned
        known = (
            Known("", entry.read(Trait), each.rank, each.with_drawback, look=entry.picked_look)
            for entry, each in plan.traits.items()
        )
        look = Character(appearance=plan.appearance).own_look
        sheet = Sheet(plan.name, {stat: plan.stats[stat] for stat in STATS}, tuple(known), look=look)
        return {
            "plan": plan,
            "sheet": sheet,
            "look": look_of(sheet),
            "budget": budget(plan.build, self.saved.advancement_points if self.saved else settings.STARTING_AP),
            "faults": faults_of(plan, self.saved),
        }
