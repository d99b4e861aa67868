"""These form fields offer drawings to pick from."""

from typing import Any

from django import forms

from ui.art.catalogue import Drawing, drawings


class DrawingSelect(forms.RadioSelect):
    """Shows each choice as its drawing; see `templates/crispy/field.html`."""

    offered: dict[str, Drawing]

    def create_option(self, name: str, value: Any, *others: Any, **named: Any) -> dict[str, Any]:
        return super().create_option(name, value, *others, **named) | {"drawing": self.offered.get(value)}


class DrawingField(forms.ChoiceField):
    """Takes the key of a drawing in one folder of `static/art/`. With a `blank` label, none is a choice too."""

    widget = DrawingSelect

    def __init__(self, folder: str, *, groups: tuple[str, ...] = (), blank: str = "", **options: Any) -> None:
        offered = {key: each for key, each in drawings(folder).items() if not groups or each.group in groups}
        choices = [(key, each.name) for key, each in offered.items()]
        super().__init__(choices=[("", blank), *choices] if blank else choices, required=not blank, **options)
        self.widget.offered = offered
