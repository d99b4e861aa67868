"""These are the forms of the workshop and the desk."""

from django import forms

from characters.models import Status
from ui.fields import ProseField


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
        """Requires a reply when the verdict asks for changes or is WAITING, which is only a comment."""
        verdict = self.cleaned_data.get("verdict")
        if verdict in (Status.SENT_BACK, Status.WAITING) and self.cleaned_data.get("reply") == "":
            self.add_error(
                "reply", "Say what should change." if verdict == Status.SENT_BACK else "Write your comment first."
            )
