import secrets
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from accounts.fields import NameField, ProseField
from characters.forms import Stepper
from rules.rewards import HEART_CONTAINERS

MAX_PARTY = 12
FURTHEST_SESSION = timedelta(days=731)


class QuestForm(forms.Form):
    title = NameField(max_length=120)
    story = ProseField(
        max_length=10_000, rows=7, help_text="Who needs help, and why. The board shows how it begins."
    )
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


def _new_key() -> str:
    return secrets.token_hex(16)


class NewQuestForm(QuestForm):
    key = forms.SlugField(max_length=32, required=False, widget=forms.HiddenInput, initial=_new_key)

    def clean_key(self) -> str:
        return self.cleaned_data["key"] or _new_key()


class MomentField(forms.DateTimeField):
    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise forms.ValidationError(
                "The clocks change that night, so this time is skipped or comes twice. Choose another."
            ) from error


class SessionForm(forms.Form):
    starts_at = MomentField(label="Plan a session", widget=forms.DateTimeInput(attrs={"type": "datetime-local"}))

    def clean_starts_at(self) -> datetime:
        moment: datetime = self.cleaned_data["starts_at"]
        now = timezone.now()
        if moment < now - timedelta(minutes=30):
            raise forms.ValidationError("That time has passed.")
        if moment > now + FURTHEST_SESSION:
            raise forms.ValidationError("That is more than two years away. Check the year.")
        return moment
