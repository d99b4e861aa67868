"""These form fields choose from a list which grows with the site.

A field accepts anything on its shelf, but its page carries only what is chosen and the first few others. On a
longer shelf it has a search box, which static/js/pickers.js fills from `compendium.views.choices`.
"""

from collections.abc import Iterable
from functools import cache, partial
from operator import attrgetter
from typing import Any, ClassVar

from django import forms
from django.db.models import Case, Q, QuerySet, When
from django.forms.models import ModelChoiceIteratorValue
from django.forms.utils import flatatt
from django.forms.widgets import ChoiceWidget
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts.models import User
from accounts.requests import whole_number
from compendium.models import Entry
from compendium.per_game import GAME_COMPENDIUMS, Pickable
from rules.games import default_game
from storage.search import mentioning
from ui.fields import Stepper, TickedField

_summary = lazy(attrgetter("summary"), str)  # most are never drawn


def _grants(game: str, dm: User) -> QuerySet[Entry]:
    """Returns the entries that a DM can hand to a character. Whatever costs points comes only from the builder."""
    return Entry.objects.usable_by(game, dm).filter(kind__in=GAME_COMPENDIUMS[game].granted_kinds, points=None)


# What every game has, by name. Other apps add theirs, and a game has its own in `GameCompendium.pickable`.
PICKABLE = {
    "enemies": Pickable(lambda game, user: Entry.objects.enemies(game, user)),
    "items": Pickable(lambda game, user: Entry.objects.items(game, user)),
    "grants": Pickable(_grants),
    "published-enemies": Pickable(lambda game, user: Entry.objects.offered(game).filter(kind="enemy")),
}


def pickable_in(game: str) -> dict[str, Pickable]:
    return {**PICKABLE, **GAME_COMPENDIUMS[game].pickable}


class Shelf:
    """Holds the rows that a picker chooses from. Several fields may share one, and then share its query."""

    def __init__(self, name: str, user: User, game: str = "", words: str = "") -> None:
        self.name, self.user, self.game = name, user, game or default_game()
        self.pickable = pickable_in(self.game)[name]
        self.rows = self.pickable.rows(self.game, user).filter(mentioning(words, "folded_name"))
        self._first: dict[int, list[Any]] = {}

    def _read(self, most: int) -> list[Any]:
        if most not in self._first:
            rows = self.rows
            if rows.model is Entry:  # what came with the site, then the reader's own, then the newest
                rank = Case(When(~Q(key=""), then=0), When(author=self.user, then=1), default=2)
                rows = rows.order_by(rank, "-id")
            self._first[most] = list(rows[: most + 1])
        return self._first[most]

    def first(self, most: int, chosen: Iterable[Any] = ()) -> list[Any]:
        """Returns the first few rows and the chosen ones, sorted by name."""
        return sorted({*self._read(most)[:most], *chosen}, key=lambda row: (row.folded_name, row.pk))

    def search_address(self, most: int, shape: str) -> str:
        """Returns the address that the search box asks, or a blank if the first few rows are all that there is."""
        if len(self._read(most)) <= most:
            return ""
        return reverse("choices", args=[self.name, shape], query={"game": self.game})


class _Picker(forms.ModelChoiceField):  # type: ignore[type-arg]
    shape: ClassVar[str]
    most: ClassVar[int]

    def _stand_on(self, shelf: Shelf, kept: Iterable[Any]) -> None:
        """Makes the field accept the shelf's rows, and those `kept`.

        These stay on offer though they are off the shelf: retired, or an earlier DM's own.
        """
        self.shelf, self.kept = shelf, [row for row in kept if row]
        everything = shelf.rows.model._default_manager
        self.queryset = shelf.rows | everything.filter(pk__in=[row.pk for row in self.kept])

    @property
    def search_address(self) -> str:
        return self.shelf.search_address(self.most, self.shape)

    def label_from_instance(self, obj: Any) -> str:
        return self.shelf.pickable.label(obj)

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        bound = super().get_bound_field(form, field_name)
        self.widget.choices = cache(partial(self._on_offer, bound))
        return bound

    def _on_offer(self, bound: forms.BoundField) -> list[tuple[Any, str]]:
        values = value if isinstance(value := bound.value(), list) else [value]
        rows = self.shelf.first(self.most, self.kept)
        if others := {whole_number(str(each)) for each in values} - {0, *(row.pk for row in rows)}:
            rows = self.shelf.first(self.most, [*self.kept, *self.shelf.rows.filter(pk__in=others)])
        choices: list[tuple[Any, str]] = [
            (ModelChoiceIteratorValue(row.pk, row), self.label_from_instance(row)) for row in rows
        ]
        return choices if self.empty_label is None else [("", str(self.empty_label)), *choices]


class LongSelect(forms.Select):
    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        """Draws the list without templates.

        Django's own draws a template for each option, which takes most of a page's time when there are many.
        """
        chosen = self.format_value(value) or ()
        options = ((key, " selected" if str(key) in chosen else "", label) for key, label in self.choices)
        return format_html(
            '<select name="{}"{}>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            format_html_join("", '<option value="{}"{}>{}</option>', options),
        )


class PickOne(_Picker):
    shape, most = "one", 150
    widget: type[ChoiceWidget] = LongSelect

    def __init__(self, shelf: Shelf, kept: Iterable[Any] = (), **options: Any) -> None:
        super().__init__(None, **options)
        self._stand_on(shelf, kept)


class PickRadio(PickOne):
    shape, most = "radio", 30
    widget = forms.RadioSelect

    def __init__(self, shelf: Shelf, kept: Iterable[Any] = (), **options: Any) -> None:
        super().__init__(shelf, kept, empty_label=None, **options)


class PickSeveral(_Picker, TickedField):
    shape, most = "several", 80

    def __init__(self, shelf: Shelf, kept: Iterable[Any] = (), **options: Any) -> None:
        super().__init__(None, required=False, **options)
        self._stand_on(shelf, kept)


class FoesForm(forms.Form):
    """Asks how many of each enemy there are."""

    SHOWN = 40

    def offer_foes(self, shelf: Shelf, most: int) -> None:
        sent = {name: count for name, count in self.data.items() if name.startswith("foe_")}
        counted = [
            whole_number(name.removeprefix("foe_")) for name, count in sent.items() if count not in ("", "0")
        ]
        enemies = shelf.first(self.SHOWN, shelf.rows.filter(pk__in=counted))
        self.enemies = {f"foe_{enemy.pk}": enemy for enemy in enemies}
        self.search_address = shelf.search_address(self.SHOWN, "counted")
        self._most, self._is_one_gone = most, not set(counted) <= {enemy.pk for enemy in enemies}
        for name, enemy in self.enemies.items():
            self.fields[name] = forms.IntegerField(
                label=enemy.name,
                help_text=_summary(enemy),
                min_value=0,
                max_value=most,
                initial=0,
                required=False,
                widget=Stepper,
            )

    @property
    def foe_rows(self) -> list[tuple[forms.BoundField, Entry]]:
        return [(self[name], enemy) for name, enemy in self.enemies.items()]

    @property
    def bestiary(self) -> str:
        """Returns a cache key that changes whenever the unfilled `foe_rows` would be drawn differently."""
        return " ".join([str(self._most), *(f"{enemy.pk}.{enemy.version}" for enemy in self.enemies.values())])

    def clean(self) -> None:
        if self._is_one_gone:
            raise forms.ValidationError("One of those foes is no longer in the compendium. Choose again.")

    def foes(self) -> list[Entry]:
        return [enemy for name, enemy in self.enemies.items() for _ in range(self.cleaned_data[name] or 0)]
