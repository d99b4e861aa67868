"""This module decides who may sign in. django-axes counts the failures."""

import logging
from collections.abc import Mapping
from typing import Any

from axes.backends import AxesStandaloneBackend
from axes.models import AccessAttempt
from axes.utils import reset
from django.contrib.auth import authenticate
from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from accounts.models import User, name_key

logger = logging.getLogger(__name__)


class Backend(AxesStandaloneBackend, ModelBackend):
    def authenticate(self, request: HttpRequest | None, *arguments: Any, **credentials: Any) -> Any:
        if request:
            super().authenticate(request, *arguments, **credentials)
        # A banned user gets as far as the form, which says so.
        return AllowAllUsersModelBackend().authenticate(request, *arguments, **credentials)


def is_password_of(user: User, password: str, request: HttpRequest) -> bool:
    """Says whether the password is the user's. A wrong one counts toward the lock-out, as it does at sign-in."""
    return authenticate(request, username=user.username, password=password) is not None


def counted_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """Returns what is stored in place of the typed name, which may be a password in the wrong box."""
    key = name_key((credentials or {}).get("username") or request.POST.get("username", ""))
    if user := User.objects.filter(name_key=key).first():
        return _counted_as(user)
    # Unknown names lock one by one, as real ones do. Twelve bits tell them apart, and give none of them away.
    return "unknown " + salted_hmac("accounts.signing_in", key, algorithm="sha256").hexdigest()[:3]


def _counted_as(user: User) -> str:
    return f"user {user.pk}"


@receiver(pre_save, sender=AccessAttempt)
def _keep_only_the_count(instance: AccessAttempt, **_: object) -> None:
    """Blanks the form, query and path that django-axes would store, since any of them can hold a secret."""
    instance.get_data = instance.post_data = instance.path_info = ""


def locked_out(request: HttpRequest, response: object, credentials: Mapping[str, Any] | None) -> HttpResponse:
    user = User.objects.filter(name_key=name_key((credentials or {}).get("username") or "")).first()
    who = f"User {user.pk}, {user.username!r}," if user else "An unknown name"
    logger.warning("%s is locked out at %s.", who, request.META.get("REMOTE_ADDR"))
    return render(request, "accounts/locked_out.html", status=429)


def lift_lockout(user: User) -> None:
    reset(username=_counted_as(user))
