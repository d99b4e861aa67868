"""Who may sign in. django-axes counts the failures."""

import logging
from collections.abc import Mapping
from typing import Any

from axes.backends import AxesStandaloneBackend
from axes.utils import reset
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User, name_key

logger = logging.getLogger(__name__)


class Backend(AxesStandaloneBackend, ModelBackend):
    def authenticate(self, request: HttpRequest | None, *arguments: Any, **credentials: Any) -> Any:
        if request:
            super().authenticate(request, *arguments, **credentials)
        # A banned user gets as far as the form, which says so.
        return AllowAllUsersModelBackend().authenticate(request, *arguments, **credentials)


def counted_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """Every spelling of a name shares one count."""
    return name_key((credentials or {}).get("username") or request.POST.get("username", ""))[:255]


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    # Never the name as it was typed, which may be a password in the wrong box.
    user = User.objects.filter(name_key=counted_name(request, None)).first()
    who = f"User {user.pk}, {user.username!r}," if user else "An unknown name"
    logger.warning("%s is locked out at %s.", who, request.META.get("REMOTE_ADDR"))
    return render(request, "accounts/locked_out.html", status=429)


def lift_lockout(user: User) -> None:
    reset(username=user.name_key)
