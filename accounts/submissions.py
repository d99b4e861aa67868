"""This module takes every form: it counts once however often it is sent, and a refusal keeps what was typed.

Each drawing of a form has a key, from `{% form_tokens %}` or from the table's script. The work and its `Receipt`
are written in one transaction. The same key with the same contents then gets the first answer again, and with
other contents it is a new form. A form that changes something also has a version; see `ui.versions`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.text import Truncator, slugify

from accounts.models import Receipt, User
from rules.refusal import Refusal
from ui.versions import Stale, as_sent, fingerprint, saved_fingerprints

AFTER = "X-Table-After"  # a table's script sends the number of the last line that it has
KEPT = timedelta(days=3)
SENT_COOKIE = "zurpg_sent"  # tells static/js/drafts.js which draft it can let go


class Resent(Exception):
    """Signals that the same form was taken while this one waited. `ResentForms` answers it."""


def _signed(*parts: object) -> str:
    return salted_hmac("accounts.submissions", repr(parts), algorithm="sha256").hexdigest()


def _receipt_for(request: HttpRequest) -> Receipt | None:
    """Returns an unsaved receipt, or None for a request that has no key."""
    if request.method != "POST" or not request.POST.get("key"):
        return None
    # `about` tells apart forms that have their key from the same earlier page.
    key = _signed(request.user.pk, request.POST["key"], request.POST.get("about"))
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = sorted((name, file.name, file.size) for name, each in request.FILES.lists() for file in each)
    receipt = Receipt(key=key, contents=_signed(key, request.get_full_path(), fields, files))
    if isinstance(request.user, User) and request.user.is_guest:
        receipt.guest_id = request.user.pk
    return receipt


@contextmanager
def once(request: HttpRequest) -> Iterator[Receipt | None]:
    """Opens a transaction that also writes the form's receipt. A twin that is sent meanwhile waits for it."""
    with transaction.atomic():
        if receipt := _receipt_for(request):
            try:
                receipt.save()
            except IntegrityError:
                raise Resent from None
        yield receipt


def _marked_as_sent(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if key := slugify(request.POST.get("key", ""))[:40]:
        response.set_cookie(SENT_COOKIE, key, samesite="Lax")
    return response


class Done:
    """Answers a form that has been taken: `to` is where it leads, and `made` is what it created, if anything."""

    def __init__(self, request: HttpRequest, receipt: Receipt | None) -> None:
        self.request, self.receipt = request, receipt

    def __call__(self, to: Any, message: str = "", *, made: object = "") -> HttpResponse:
        response = redirect(to)
        messages.success(self.request, message)
        if receipt := self.receipt:
            if made and (earlier := Receipt.objects.filter(key=receipt.key).exclude(made="").first()):
                messages.warning(
                    self.request, f"You had sent this form before. That made {earlier.made}, which is kept."
                )
            receipt.location, receipt.message, receipt.made = response["Location"], message, str(made)
            receipt.save()
            outdated = Q(key=receipt.key) | Q(at__lt=timezone.now() - KEPT)
            Receipt.objects.filter(outdated).exclude(pk=receipt.pk).delete()
        return _marked_as_sent(self.request, response)


def _as_saved(field: forms.BoundField) -> str:
    if isinstance(field.field, forms.BooleanField):
        return f"It is now saved as {'ticked' if field.initial else 'unticked'}."
    if isinstance(field.field, forms.CharField | forms.IntegerField):
        is_blank = field.initial in (None, "")
        return (
            "It is now saved as blank."
            if is_blank
            else f"It is now saved as: {Truncator(field.initial).chars(2000)}"
        )
    return "It is now saved with another choice."


def _offer_again(form: forms.BaseForm, stale: Stale) -> None:
    """Shows both sides' changes, and what is saved beside a field that both changed. The next save is taken."""
    typed: Any = copy(form.data)
    drawn = typed.get("drawn", "").split()
    form.add_error(None, stale.for_a_form)
    for field in [form[name] for name in form.changed_data if name in form.initial]:
        if fingerprint(field, field.data) in drawn:  # only the other side changed it
            typed.setlist(field.html_name, as_sent(field, field.initial))
        elif fingerprint(field, field.initial) not in drawn and not field.is_hidden:
            form.add_error(field.name, _as_saved(field))
    typed["version"], typed["drawn"] = str(stale.now), saved_fingerprints(form)
    form.data = typed


@contextmanager
def attempt(request: HttpRequest, form: forms.BaseForm | None = None) -> Iterator[Done]:
    """Does a page's work once. A refusal is shown on its form, or else at the top of the next page.

    It is a transaction, so slow work, such as reading a picture or a password, belongs before it.
    """
    try:
        with once(request) as receipt:
            yield Done(request, receipt)
    except Refusal as refusal:
        if form is None:
            messages.error(request, refusal.reason)
        elif isinstance(refusal, Stale) and "version" in form.fields:
            _offer_again(form, refusal)
        else:
            form.add_error(None, refusal.reason)


def _first_answer(request: HttpRequest) -> HttpResponse | None:
    if not (sent := _receipt_for(request)):
        return None
    try:
        receipt = Receipt.objects.get(contents=sent.contents)
    except Receipt.DoesNotExist:
        return None
    if not receipt.location:  # a table's script sent it, and the socket tells the rest
        return HttpResponse(status=204)
    first = f" The first answer was: {receipt.message}" if receipt.message else ""
    messages.info(request, f"That was sent twice, and counted once.{first}")
    return _marked_as_sent(request, redirect(receipt.location))


class ResentForms(MiddlewareMixin):
    """Answers a form that was sent before, ahead of its view, whose checks would now fail.

    What a table's script sends is looked for only if it fails, to save each move a query: `once` stops a twin.
    """

    def process_view(self, request: HttpRequest, view: Callable[..., object], *_: object) -> HttpResponse | None:
        return None if AFTER in request.headers else _first_answer(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        has_failed = AFTER in request.headers and 400 <= response.status_code < 500
        return (has_failed and _first_answer(request)) or response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _first_answer(request) if isinstance(error, Resent) else None
