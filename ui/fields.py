"""These form fields take what people type."""

import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these
_BLANK_LETTERS = set("\u115f\u1160\u3164\uffa0\u2800")
_FORMATTING = "You can use **bold**, *italics*, lists and links."


class NameField(forms.CharField):
    """Takes one visible line, in any script."""

    def to_python(self, value: Any) -> str:
        name = " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())
        categories = [unicodedata.category(letter) for letter in name if letter not in _JOINERS]
        invisible = {"Cc", "Cf", "Cs"} & set(categories) or set(name) & _BLANK_LETTERS
        if invisible or (name and not any(kind[0] in "LNS" for kind in categories)):
            raise ValidationError("A name needs a letter or a digit, and cannot hold invisible characters.")
        return name


class ProseField(forms.CharField):
    """Takes several lines of text. Its help says how to format them, if they will be drawn by `ui.prose`."""

    def __init__(self, *, rows: int = 3, is_formatted: bool = True, **options: Any) -> None:
        super().__init__(widget=forms.Textarea(attrs={"rows": rows}), **options)
        if is_formatted:
            self.help_text = f"{self.help_text} {_FORMATTING}".strip()

    def to_python(self, value: Any) -> str:
        # Browsers count a line break as one character and then send two.
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength` a browser silently cuts a long paste; the server says so and keeps the text.
        return {key: value for key, value in super().widget_attrs(widget).items() if key != "maxlength"}


class Stepper(forms.NumberInput):
    """Shows a number between a minus and a plus button; the crispy pack draws them."""


class IconCheckboxes(forms.CheckboxSelectMultiple):
    """Shows checkboxes whose values each name an icon and a colour; the crispy pack draws them."""


class TickedField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """Lets the user choose any number of rows, each with a checkbox."""

    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError:  # SQLite will not even look for so large a number
            raise ValidationError("That is not one of the choices.") from None
