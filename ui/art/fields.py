"""These form fields offer drawings to pick from."""

from typing import Any, NamedTuple

from django import forms

from ui.art.catalogue import Drawing, drawings


class Thumbnail(NamedTuple):
    """Shows a choice that is none of our drawings."""

    url: str
    classes: str


class DrawingSelect(forms.RadioSelect):
    """Shows each choice as its drawing; see `templates/crispy/field.html`."""

    offered: dict[str, Drawing | Thumbnail]

    def create_option(self, name: str, value: Any, *others: Any, **named: Any) -> dict[str, Any]:
        shown = self.offered.get(value)
        thumbnail = Thumbnail(shown.url, shown.folder) if isinstance(shown, Drawing) else shown
        return super().create_option(name, value, *others, **named) | {"thumbnail": thumbnail}


class DrawingField(forms.ChoiceField):
    """Takes the key of a drawing in one folder of `static/art/`. With a `blank` label, none is a choice too."""

    widget = DrawingSelect

    def __init__(self, folder: str, *, groups: tuple[str, ...] = (), blank: str = "", **options: Any) -> None:
        offered = {key: each for key, each in drawings(folder).items() if not groups or each.group in groups}
        choices = [(key, each.name) for key, each in offered.items()]
        super().__init__(choices=[("", blank), *choices] if blank else choices, required=not blank, **options)
        self.widget.offered = {**offered}
