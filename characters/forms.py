"""The builder, and the DM's forms on a sheet."""

from copy import copy
from typing import Any

import msgspec
from django import forms

from accounts.models import User
from characters.belongings import fellow_questers
from characters.models import Character, Currency, Possession, Status
from compendium.pickers import PickOne, PickRadio, PickSeveral, Shelf
from games.zurpg.characters.building import Plan, budget_of, faults_of, passives_of, why_not_named
from rules.zurpg.language import MAX_NAME, MAX_TEXT
from rules.zurpg.language.terms import AFFINITIES, BOUGHT, ITEM_KINDS, label
from rules.zurpg.sheets.build import AFFINITY_COST, BLANK
from ui import pictures
from ui.fields import NameField, ProseField, Stepper
from ui.versions import VersionField

_STAT_HELP = {
    "power": "Strength and endurance",
    "courage": "Agility and resolve",
    "wisdom": "Wits and most spells",
    "hearts": "How much you can take",
    "magic": "Pays for spells",
}


class BuilderForm(forms.Form):
    name = NameField(max_length=40)
    affinities = forms.MultipleChoiceField(
        choices=[(affinity, label(affinity)) for affinity in AFFINITIES],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=f"{AFFINITY_COST} points each. A spell of your affinity is stronger. Spirit needs a blessing.",
    )
    description = ProseField(max_length=4000, required=False)
    other_bonuses = ProseField(
        max_length=1000, rows=2, required=False, help_text="A note for the DM. It changes no numbers."
    )
    version = VersionField()

    def __init__(self, data: Any, owner: User, saved: Character | None = None) -> None:
        initial: dict[str, Any] = {str(stat): value for stat, value in BLANK.items()}
        if saved:
            initial |= {
                name: getattr(saved, name) for name in ("name", "race", "description", "other_bonuses", "version")
            }
            initial |= {
                **saved.build_data["stats"],
                "affinities": saved.build.affinities,
                "passives": passives_of(saved),
            }
        super().__init__(data, initial=initial)
        self.owner, self.saved = owner, saved
        # Its own stay on offer, even if they are retired or came with an import.
        self.fields["race"] = PickRadio(
            Shelf("races", owner),
            [initial.get("race")],
            required=saved is None or saved.race is not None,  # its race may wait for a DM, or for a quest's end
            error_messages={"required": "Choose a race."},
        )
        own = [*initial.get("passives", ()), *(saved.own_passives.all() if saved else ())]
        self.fields["passives"] = PickSeveral(Shelf("passives", owner), own)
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
        """As far as it can be read: a stat that is no number counts as blank."""
        values = self.cleaned_data if self.is_bound else self.initial
        return Plan(
            name=self["name"].value() or "Your hero" if "name" not in values else values["name"],
            race=values.get("race"),
            stats={stat: values.get(stat, BLANK[stat]) for stat in BOUGHT},
            affinities=tuple(each for each in AFFINITIES if each in values.get("affinities", ())),
            passives=list(values.get("passives", ())),
            description=values.get("description", ""),
            other_bonuses=values.get("other_bonuses", ""),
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
        """The character and its sheet as they would be. Never saved."""
        plan = self.planned if self.is_bound else self.plan()
        draft = copy(self.saved) if self.saved else Character(owner=self.owner)
        draft.name, draft.race, draft.build_data = plan.name, plan.race, msgspec.to_builtins(plan.build)
        kept = [each for each in self.saved.possessions.all() if not each.content.points] if self.saved else []
        return {
            "draft": draft,
            "budget": budget_of(plan.build, plan.passives, self.saved),
            "sheet": draft.sheet_with([*kept, *(Possession(entry=entry) for entry in plan.passives)]),
        }


class AwardForm(forms.Form):
    currency = forms.TypedChoiceField(label="What", choices=Currency.choices, coerce=Currency)
    amount = forms.IntegerField(min_value=-100_000, max_value=100_000, help_text="Below 0 takes away.")
    why = NameField(max_length=200, label="What for")

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        field: Any = self.fields["currency"]
        field.choices = [
            each for each in Currency.choices if (each[0] == Currency.ADVANCEMENT_POINTS) == character.is_skirmish
        ]

    def clean_amount(self) -> int:
        amount: int = self.cleaned_data["amount"]
        if not amount:
            raise forms.ValidationError("An award of 0 changes nothing.")
        return amount


class BlessingForm(forms.Form):
    spirit = NameField(max_length=80, label="Blessed by", help_text="The mythical spirit who gave the blessing.")


class GrantForm(forms.Form):
    def __init__(self, data: Any, dm: User, game: str) -> None:
        super().__init__(data)
        self.fields["entry"] = PickOne(
            Shelf("grants", dm, game), label="Hand over", help_text="Something won, found or taught."
        )


class _Gift(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} (the other players will learn of it)" if obj.secret else str(obj)


class GiftForm(forms.Form):
    to = forms.ModelChoiceField(Character.objects.none(), empty_label=None)
    item = _Gift(Possession.objects.none(), required=False, empty_label="No item")
    rupees = forms.IntegerField(min_value=0, max_value=10**9, required=False)

    def __init__(self, data: Any, giver: Character) -> None:
        super().__init__(data, auto_id="gift-%s")
        fields: Any = self.fields
        self.has_company = (company := fellow_questers(giver)).exists()
        fields["to"].queryset = company
        fields["item"].queryset = giver.possessions.filter(
            personal=False, issued=False, stolen_by="", entry__kind__in=ITEM_KINDS
        ).select_related("entry")


class PortraitForm(forms.Form):
    picture = pictures.PictureField(is_portrait=True)


class WishForm(forms.Form):
    name = NameField(max_length=MAX_NAME)
    look = ProseField(label="What it looks like", max_length=MAX_TEXT, rows=2, required=False)
    wish = ProseField(
        label="What you wish it would do", max_length=2000, help_text="A DM writes it up, for you to accept."
    )


class MessageForm(forms.Form):
    message = ProseField(max_length=2000, rows=2, required=False)


class VerdictForm(forms.Form):
    reply = ProseField(label="Message to the player", max_length=2000, required=False)
    verdict = forms.TypedChoiceField(
        choices=[
            (status, status.label)
            for status in (Status.APPROVED, Status.SENT_BACK, Status.DECLINED, Status.WAITING)
        ],
        coerce=Status,
    )

    def clean(self) -> None:
        """WAITING is a comment, which decides nothing."""
        verdict = self.cleaned_data.get("verdict")
        if verdict in (Status.SENT_BACK, Status.WAITING) and self.cleaned_data.get("reply") == "":
            self.add_error(
                "reply", "Say what should change." if verdict == Status.SENT_BACK else "Write your comment first."
            )
