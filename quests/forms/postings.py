from typing import Any

from django import forms

from accounts.models import User
from characters.models import Character, Entry
from common.fields import NameField, ProseField, Stepper, TickedField
from quests.forms.fields import or_kept
from quests.models import Admission, Difficulty, Quest
from rules.games import DEFAULT_GAME, SKIRMISH, ZURPG
from rules.rewards import HEART_CONTAINERS

MAX_PARTY = 12
_OWN = {ZURPG: ("heart_containers", "rupees"), SKIRMISH: ("advancement_points", "min_weaknesses")}


def _several(label: str, help_text: str) -> TickedField:
    return TickedField(None, label=label, help_text=help_text, required=False)


class QuestForm(forms.Form):
    title = NameField(max_length=120)
    story = ProseField(
        max_length=10_000, rows=7, help_text="Who needs help, and why. The board shows how it begins."
    )
    client = NameField(max_length=80, required=False)
    place = NameField(max_length=80, required=False)
    difficulty = forms.ChoiceField(choices=Difficulty.choices, initial=Difficulty.FAIR)
    length = forms.IntegerField(label="Sessions", min_value=1, max_value=99, initial=3, widget=Stepper)
    party_size = forms.IntegerField(min_value=1, max_value=MAX_PARTY, initial=4, widget=Stepper)
    heart_containers = forms.IntegerField(
        label="Heart Containers",
        min_value=HEART_CONTAINERS[0],
        max_value=HEART_CONTAINERS[-1],
        initial=1,
        widget=Stepper,
        help_text="For each hero: 1 to 3, by length.",
    )
    rupees = forms.IntegerField(min_value=0, max_value=1_000_000, initial=400, help_text="Split among the party.")
    advancement_points = forms.IntegerField(
        label="AP", min_value=0, max_value=20, initial=2, widget=Stepper, help_text="For each hero."
    )
    min_weaknesses = forms.IntegerField(
        label="Least Weaknesses", min_value=0, max_value=5, initial=0, widget=Stepper
    )
    admission = forms.ChoiceField(label="Who may join", choices=Admission.choices)
    splits = forms.BooleanField(label="The party may split up", required=False, initial=True)
    spectators = forms.BooleanField(
        label="Allow spectators",
        required=False,
        help_text="Anyone with an account can read the log, and make asides. They see no whisper or secret.",
    )
    issued = _several("Issued gear", "Each hero is lent one of each, until the quest ends.")
    prizes = _several("Prizes", "One of each for the party. You assign them at the end.")
    follows = _several("Follows from", "Outcomes in the chronicle that this quest builds on.")

    def __init__(self, data: Any, dm: User, quest: Quest | None = None, game: str = DEFAULT_GAME) -> None:
        initial = {name: getattr(quest, name) for name in QuestForm.base_fields} if quest else {}
        initial |= {name: list(value.all()) for name, value in initial.items() if hasattr(value, "all")}
        super().__init__(data, initial=initial)
        fields: Any = self.fields
        self.game = quest.game if quest else game
        for name in (name for other, names in _OWN.items() if other != self.game for name in names):
            del fields[name]
        items = Entry.objects.items(self.game, dm)
        for name in ("issued", "prizes"):
            fields[name].queryset = or_kept(items, initial.get(name, ()))
        fields["follows"].queryset = Quest.objects.chronicled()

    @property
    def number_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("length", "party_size", *_OWN[self.game])]

    @property
    def long_lists(self) -> list[forms.BoundField]:
        return [self[name] for name in ("issued", "prizes", "follows") if len(self[name])]


class PassForm(forms.Form):
    to = forms.ModelChoiceField(User.objects.none(), label="Pass it to", empty_label="Choose a DM")

    def __init__(self, data: Any, dm: User) -> None:
        super().__init__(data, auto_id="pass-%s")
        field: Any = self.fields["to"]
        field.queryset = self.others = User.objects.dms().exclude(pk=dm.pk).order_by("name_key")


class OutcomeForm(forms.Form):
    outcome = ProseField(
        label="How it changed the world",
        max_length=2000,
        required=False,
        help_text="It goes into the public chronicle, and holds for later quests. Blank means that nothing did.",
    )


class _CharacterField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj} ({obj.owner})"


class PosterForm(forms.Form):
    name = NameField(label="An NPC's name", max_length=80, required=False)
    character = _CharacterField(
        Character.objects.filter(retired=False).select_related("owner").order_by("name"),
        label="Or a player's character",
        required=False,
        empty_label="None",
        help_text="The price shows on their sheet.",
    )
    story = ProseField(label="Wanted for", max_length=2000, rows=4)
    rupees = forms.IntegerField(label="Price in Rupees", min_value=1, max_value=1_000_000, initial=150)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["name"]) == bool(self.cleaned_data["character"]):
            raise forms.ValidationError("Name an NPC or choose a character, but not both.")


class HuntForm(forms.Form):
    hunter = forms.ModelChoiceField(Character.objects.none(), empty_label=None)
    account = ProseField(label="How they did it", max_length=2000, help_text="Say where, and which DM saw it.")

    def __init__(self, data: Any, player: User) -> None:
        super().__init__(data)
        field: Any = self.fields["hunter"]
        field.queryset = self.hunters = player.characters.filter(game=ZURPG, retired=False)  # who has a purse
