"""Saves one edit, and undoes one.

The page sends one field or one button at a time, and it is applied to the adventure as it is now. So two tabs, or
a tab and the table, do not overwrite each other. A field also says what it held before, and if someone has changed
that meanwhile, its author is asked.
"""

import unicodedata
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.text import Truncator

from accounts.requests import whole_number
from accounts.submissions import once
from adventures import writing
from adventures.editor.doors import DoorSlip
from adventures.editor.people import CastSlip, PersonSlip, TokenSlip
from adventures.editor.rooms import AdventureSlip, RoomSlip
from adventures.editor.slips import Slip
from adventures.editor.things import ThingSlip
from adventures.editor.work import Spot, Work
from adventures.models import Adventure, Revision
from adventures.pictures import let_go_of_replaced
from rules.adventures.authoring import locks
from rules.refusal import Refusal
from rules.words import listed, sentence
from ui import pictures
from ui.versions import Stale

MOST_UNDONE = 50
MOST_TRIES = 5  # of an edit that others keep getting ahead of
UNKNOWN = "That has changed since this page was drawn, and no longer has this."
_SLIPS: dict[str, type[Slip[Any]]] = {
    each.kind: each for each in (AdventureSlip, RoomSlip, DoorSlip, ThingSlip, CastSlip, PersonSlip, TokenSlip)
}


class Conflict(Refusal):
    """Refuses a field that was changed elsewhere. To overwrite that, send it again with `now` as what it was."""

    def __init__(self, field: forms.BoundField) -> None:
        self.now = _as_sent(field.value())
        words = f"It now says: {Truncator(self.now).chars(2000)}" if self.now else "It is now blank."
        if not _is_typed(field.field):
            words = "It now has what you see here."
        super().__init__(f"This was changed elsewhere, in another tab or at the table. {words}")


class Busy(Refusal):
    """Puts off an upload, which the page keeps and sends again."""


def _as_sent(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else ""
    return "" if value is None else str(value)


def _is_typed(field: forms.Field) -> bool:
    return isinstance(field, forms.CharField | forms.IntegerField)


def _is_the_same(field: forms.BoundField, sent: str) -> bool:
    """Says whether a field holds what was sent, allowing for what saving does to spaces and numbers."""

    def bare(text: str) -> object:
        if isinstance(field.field, forms.IntegerField):
            try:
                return float(text or 0)
            except ValueError:
                return text
        return unicodedata.normalize("NFC", text).split()

    return bare(_as_sent(field.value())) == bare(sent)


def latest_revision(adventure: Adventure) -> Revision | None:
    """Returns what Undo would take back. Nothing is undone past a change that was made outside the editor."""
    return adventure.revisions.filter(version=adventure.version).defer("data").last()


class Edit:
    """Holds what the page sent."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.subject, self.button, self.field, self.value, self.was = (
            request.POST.get(name, "") for name in ("subject", "do", "field", "value", "was")
        )
        self.picture: object = None

    def _slip(self, work: Work) -> Slip[Any]:
        kind, _, key = self.subject.partition(" ")
        if kind not in _SLIPS:
            raise Refusal(UNKNOWN)
        return _SLIPS[kind](work, key)

    def _bound(self, slip: Slip[Any]) -> forms.BoundField:
        name = self.field.removeprefix(f"{slip.prefix}-")
        if name not in slip.fields:
            raise Refusal(UNKNOWN)
        return slip[name]

    def _cleaned(self, field: forms.BoundField) -> object:
        value: object = self.value
        if isinstance(field.field, forms.FileField):
            value = field.field.widget.value_from_datadict(self.request.POST, self.request.FILES, self.field)
        try:
            return field.field.clean(value)
        except forms.ValidationError as error:
            if pictures.BUSY in error.messages:
                raise Busy("The site is busy with other pictures.") from None
            raise Refusal(" ".join(error.messages)) from None

    def read_the_picture(self, work: Work) -> None:
        """Redraws an upload, if there is one. That is slow, so it comes before the transaction."""
        if self.request.FILES and isinstance((field := self._bound(self._slip(work))).field, forms.FileField):
            self.picture = self._cleaned(field)

    def apply(self, work: Work) -> str:
        """Changes the work's content. If this was typing, it returns a name for the field."""
        slip = self._slip(work)
        if self.button:
            if not (press := getattr(slip, f"do_{self.button}", None)):
                raise Refusal(UNKNOWN)
            work.label = f"a change to {slip.title}"
            press(self.value)
            return ""
        field = self._bound(slip)
        value = self.picture or self._cleaned(field)
        if not (self.picture or _is_the_same(field, self.was) or _is_the_same(field, self.value)):
            raise Conflict(field)
        slip.savers[field.name](value)
        work.label = work.label or f"“{field.label}” of {slip.title}"
        return self.field if _is_typed(field.field) else ""


def _remember(before: Adventure, after: Adventure, label: str, field: str) -> None:
    latest = latest_revision(before)
    if latest and field and latest.field == field:
        before.revisions.filter(pk=latest.pk).update(version=after.version, label=label)
        return
    kept = list(before.revisions.order_by("-id").values_list("pk", flat=True)[: MOST_UNDONE - 1]) if latest else []
    before.revisions.exclude(pk__in=kept).delete()
    before.revisions.create(data=before.data, label=label, version=after.version, field=field)
    let_go_of_replaced(after)


def _save(work: Work, edit: Edit) -> Adventure:
    adventure, field = work.adventure, edit.apply(work)
    content, freed = locks.tidied(adventure.content, work.content)
    if freed:
        verb = "waits" if len(freed) == 1 else "wait"
        work.news = f"{work.news} {sentence(f'{listed(freed)} no longer {verb} for it')}".strip()
    if content == adventure.content and list(content.rooms) == list(adventure.content.rooms):
        return adventure
    revised = writing.revise(adventure, adventure.version, content, work.more)
    _remember(adventure, revised, work.label, field)
    return revised


def _undo(work: Work, seen: str) -> Adventure:
    """Takes back the latest edit. `seen` is the one that the page offered, which another tab may have outrun."""
    adventure, latest = work.adventure, latest_revision(work.adventure)
    if not latest:
        raise Refusal("There is nothing to undo.")
    if latest.pk != whole_number(seen):
        raise Refusal(f"Nothing was undone, since the latest change is now {latest.label}. Look again.")
    revised = writing.revise(adventure, adventure.version, Adventure(data=latest.data).content)
    work.news = f"Undid {latest.label}."
    latest.delete()
    if earlier := adventure.revisions.defer("data").last():
        adventure.revisions.filter(pk=earlier.pk).update(version=revised.version, field="")
    let_go_of_replaced(revised)
    return revised


def save(request: HttpRequest, work: Work) -> Work:
    """Makes the edit that a request carries, once, and returns the work as it then stands."""
    edit = Edit(request)
    edit.read_the_picture(work)
    for _ in range(MOST_TRIES):
        try:
            with once(request):
                revised = _undo(work, edit.value) if edit.button == "undo" else _save(work, edit)
        except Stale:
            work = Work(Adventure.objects.get(pk=work.adventure.pk), work.dm, Spot.read(request.GET))
            continue
        after = Work(revised, work.dm, work.spot)
        after.news, after.focus = work.news, work.focus
        return after
    raise Refusal("The adventure is being changed very fast elsewhere. Try again.")
