"""These forms plan a session and edit its recap."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from quests import recaps
from quests.models.sessions import LATENESS
from ui.fields import ProseField, Stepper
from ui.versions import VersionForm

FURTHEST_SESSION = timedelta(days=731)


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
    weeks = forms.IntegerField(
        label="Weeks in a row", min_value=1, max_value=52, initial=1, required=False, widget=Stepper
    )

    def clean_starts_at(self) -> datetime:
        moment: datetime = self.cleaned_data["starts_at"]
        now = timezone.now()
        if moment < now - LATENESS:
            raise forms.ValidationError("That time has passed.")
        if moment > now + FURTHEST_SESSION:
            raise forms.ValidationError("That is more than two years away. Check the year.")
        return moment


class RecapForm(VersionForm):
    recap = ProseField(
        max_length=recaps.MAX_LENGTH,
        rows=10,
        required=False,
        help_text="Drafted from the log. It is read out when the next session opens; empty it to have none.",
    )
