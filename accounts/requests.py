"""These helpers read from a request what many views need: the user, and what was posted or searched for."""

from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict

from accounts.models import User
from rules.games import GAMES, default_game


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
    return game if (game := request.GET.get("game", "")) in GAMES else default_game()


def posted_number(request: HttpRequest, name: str) -> int:
    """Reads a hidden id or version. Anything else is 0, which matches nothing."""
    return whole_number(request.POST.get(name, ""))


def whole_number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def first_error(form: BaseForm) -> str:
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
