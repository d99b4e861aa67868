"""A form that changes something carries the version that it was drawn from, and overwrites nothing unseen."""

import zlib
from typing import Any

from django import forms
from django.db import models
from django.db.models import F
from django.utils.safestring import SafeString

from rules.refusal import Refusal

_MOST = 10**9


class Stale(Refusal):
    """Refuses a form that was drawn from a version that has since changed.

    `now` is the version to send again with.
    """

    def __init__(self, what: object, now: int) -> None:
        super().__init__(f"{what} had changed since that page was drawn, so nothing was done. Look again.")
        self.now = now
        self.for_a_form = (
            f"{what} changed after you opened this form. What you typed is still here: save again to use it."
        )


def as_sent(field: forms.BoundField, value: object) -> list[str]:
    value = field.field.prepare_value(value)
    return [
        str(each) for each in (value if isinstance(value, list | tuple) else [value]) if each not in (None, "")
    ]


def fingerprint(field: forms.BoundField, value: object) -> str:
    """Returns a short stand-in for a field's value, the same as it is drawn and as it is sent back."""
    words = sorted(each.replace("\r\n", "\n").strip() for each in as_sent(field, value))
    return f"{version_of(field.name, words):x}"


def saved_fingerprints(form: forms.BaseForm) -> str:
    """Returns a fingerprint of each field's stored value, with spaces between."""
    return " ".join(fingerprint(field, field.initial) for field in form if field.name in form.initial)


class _BoundVersion(forms.BoundField):
    """Draws the version, and beside it what each field was drawn with, which tells what this page has changed."""

    def as_widget(self, *args: Any, **kwargs: Any) -> SafeString:
        drawn = self.form.data.get("drawn", "") if self.form.is_bound else saved_fingerprints(self.form)
        return super().as_widget(*args, **kwargs) + forms.HiddenInput().render("drawn", drawn)


class VersionField(forms.IntegerField):
    """Carries the version that a form was drawn from. Without one it is 0, which matches nothing."""

    bound_field_class = _BoundVersion

    def __init__(self) -> None:
        super().__init__(widget=forms.HiddenInput, required=False, min_value=0, max_value=_MOST)

    def clean(self, value: object) -> int:
        return int(super().clean(value) or 0)


class VersionForm(forms.Form):
    version = VersionField()


def version_of(*shown: object) -> int:
    """Returns a number that changes with what a form showed, for what has no `version` column."""
    return zlib.crc32(repr(shown).encode()) % (_MOST - 1) + 1


def refuse_if_stale(what: object, *, seen: int, now: int) -> None:
    if seen != now:
        raise Stale(what, now)


def use_up_version(row: models.Model, seen: int, what: object, **changes: object) -> None:
    """Raises a row's `version` column and makes the changes, or refuses if someone else got there first."""
    stored = type(row)._base_manager.filter(pk=row.pk)
    if not stored.filter(version=seen).update(version=F("version") + 1, **changes):
        raise Stale(what, stored.values_list("version", flat=True).first() or 0)
