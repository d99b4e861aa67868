"""Holds the form and the page of ZURPG's character builder."""

from copy import copy
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.models import User
from accounts.requests import posted, user_of
from accounts.submissions import attempt
from characters.appearance import AppearanceForm
from characters.models import Character, Possession
from characters.roster import why_not_named
from compendium.models import Entry
from compendium.pickers import PickRadio, PickSeveral, Shelf
from games.zurpg.characters import building
from games.zurpg.characters.building import Plan, budget_with_holds, faults_of, passives_of
from games.zurpg.characters.sheets import build_of, rules_of, sheet_with
from rules.games import GAMES
from rules.words import label
from rules.zurpg import ZURPG
from rules.zurpg.language.terms import AFFINITIES, BOUGHT
from rules.zurpg.sheets.build import AFFINITY_COST, BLANK
from ui.fields import IconCheckboxes, NameField, ProseField, Stepper

_STAT_HELP = {
    "power": "Strength and endurance",
    "courage": "Agility and resolve",
    "wisdom": "Wits and most spells",
    "hearts": "How much you can take",
    "magic": "Pays for spells",
}


class BuilderForm(AppearanceForm):
    name = NameField(max_length=40)
    affinities = forms.MultipleChoiceField(
        choices=[(affinity, label(affinity)) for affinity in AFFINITIES],
        widget=IconCheckboxes,
        required=False,
        help_text=f"{AFFINITY_COST} points each. A spell of your affinity is stronger. Spirit needs a blessing.",
    )
    description = ProseField(max_length=4000, required=False)
    other_bonuses = ProseField(
        max_length=1000, rows=2, required=False, help_text="A note for the DM. It changes no numbers."
    )

    def __init__(self, data: Any, owner: User, saved: Character | None = None) -> None:
        initial: dict[str, Any] = {str(stat): value for stat, value in BLANK.items()}
        if saved:
            initial |= {name: getattr(saved, name) for name in ("name", "race", "description", "other_bonuses")}
            initial |= {
                **saved.build_data["stats"],
                "affinities": build_of(saved).affinities,
                "passives": passives_of(saved),
            }
        super().__init__(data, initial=initial)
        self.owner, self.saved = owner, saved
        self.offer_appearance(saved, has_races=True)
        # Its own stay on offer, even if they are retired or came with an import.
        self.fields["race"] = PickRadio(
            Shelf("races", owner, ZURPG),
            [initial.get("race")],
            required=saved is None or saved.race is not None,  # its race may wait for a DM, or for a quest's end
            error_messages={"required": "Choose a race."},
        )
        own = [*initial.get("passives", ()), *(saved.own_passives.all() if saved else ())]
        self.fields["passives"] = PickSeveral(Shelf("passives", owner, ZURPG), own)
        for stat in BOUGHT:
            self.fields[stat] = forms.IntegerField(
                min_value=BLANK[stat],
                max_value=9999,
                help_text=_STAT_HELP[stat],
                widget=Stepper(attrs={"inputmode": "numeric"}),
            )

    @property
    def stat_fields(self) -> list[forms.BoundField]:
        return [self[stat] for stat in BOUGHT]

    def plan(self) -> Plan:
        """Returns the plan as far as the form can be read: a stat that is no number counts as blank."""
        values = self.cleaned_data if self.is_bound else self.initial
        return Plan(
            name=self["name"].value() or "Your hero" if "name" not in values else values["name"],
            race=values.get("race"),
            stats={stat: values.get(stat, BLANK[stat]) for stat in BOUGHT},
            affinities=tuple(each for each in AFFINITIES if each in values.get("affinities", ())),
            passives=list(values.get("passives", ())),
            description=values.get("description", ""),
            other_bonuses=values.get("other_bonuses", ""),
            appearance=self.appearance,
        )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if reason := why_not_named(self.owner, name, self.saved):
            raise forms.ValidationError(reason)
        return name

    def clean(self) -> None:
        # Kept, because a field with an error leaves `cleaned_data` and the preview should still show it.
        self.planned = plan = self.plan()
        self.faults = faults_of(plan.build, plan.race, plan.passives, self.saved)
        for field, reason in self.faults.items():
            if field not in self.errors:
                self.add_error(field if field in self.fields else None, reason)

    def preview(self) -> dict[str, Any]:
        """Returns the character and its sheet as they would be, without saving them."""
        plan = self.planned if self.is_bound else self.plan()
        draft = copy(self.saved) if self.saved else Character(owner=self.owner, game=ZURPG)
        draft.name, draft.race, draft.build_data = plan.name, plan.race, msgspec.to_builtins(plan.build)
        draft.appearance, draft.portrait = plan.appearance, ""  # a portrait would hide what is being picked
        kept = [each for each in self.saved.possessions.all() if not rules_of(each).points] if self.saved else []
        sheet = sheet_with(draft, [*kept, *(Possession(entry=entry) for entry in plan.passives)])
        return {
            "draft": draft,
            "look": GAMES[ZURPG].content.sheets_look(sheet),
            "affinities": plan.affinities,
            "budget": budget_with_holds(plan.build, plan.passives, self.saved),
            "sheet": sheet,
        }


def build(request: HttpRequest, saved: Character | None) -> HttpResponse:
    form = BuilderForm(posted(request), user_of(request), saved)
    if form.is_valid() and "preview" not in request.POST:
        with attempt(request, form) as done:
            if saved is None:
                character = building.create(user_of(request), form.planned)
                shop = reverse("shop", args=[character.pk])
                return done(shop, f"{character} is made. Now for some gear.", made=character)
            for sentence in building.rebuild(saved, form.cleaned_data["version"], form.planned):
                messages.warning(request, sentence)
            return done(saved, "Saved.")
    template = "preview" if "HX-Request" in request.headers else "builder"
    context = {"form": form, **form.preview(), "heroes": Entry.objects.heroes(ZURPG)}
    return render(request, f"zurpg/characters/{template}.html", context)
