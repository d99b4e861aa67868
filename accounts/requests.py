"""What every view asks of a request, and how a refusal gets back to the page."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict

from accounts.models import User
from rules.games import DEFAULT_GAME, GAMES
from rules.refusal import Refusal, Stale


def user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def dm_of(request: HttpRequest) -> User:
    user = user_of(request)
    if not user.is_dm:
        raise PermissionDenied("This is for DMs. The site's owner appoints them.")
    return user


def owner_of(request: HttpRequest) -> User:
    user = user_of(request)
    if not user.is_owner:
        raise PermissionDenied("This is for the site's owner.")
    return user


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def searched_words(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:100]


def asked_game(request: HttpRequest) -> str:
    return game if (game := request.GET.get("game", "")) in GAMES else DEFAULT_GAME


def posted_number(request: HttpRequest, name: str) -> int:
    """A hidden id or version. Anything else is 0, which matches nothing."""
    return whole_number(request.POST.get(name, ""))


def whole_number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


@contextmanager
def attempt(page: BaseForm | HttpRequest) -> Iterator[None]:
    """Shows a refusal on the form that caused it, or else at the top of the next page."""
    try:
        yield
    except Refusal as refusal:
        if not isinstance(page, BaseForm):
            messages.error(page, refusal.reason)
        elif isinstance(refusal, Stale) and "version" in page.fields:
            typed: Any = copy(page.data)
            typed["version"] = str(refusal.now)  # so that the same form then saves over the newer one
            page.data = typed
            page.add_error(None, refusal.for_a_form)
        else:
            page.add_error(None, refusal.reason)


def first_error(form: BaseForm) -> str:
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
