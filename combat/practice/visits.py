"""This module lets a visitor play a lesson as a guest, keeps them to its table, and clears it away afterwards."""

from collections.abc import Callable

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from accounts import guests
from accounts.models import User
from combat.models import Practice
from combat.practice import arena

# All that a guest may ask for and a visitor may not, and only of their own table.
OPEN_TO_GUESTS = {
    "table",
    "table_as_text",
    "catch_up",
    "earlier_lines",
    "say",
    "delete_line",
    "chat_commands",
    "play",
    "tick",
    "take_back",
    "ahead",
    "reclaim",
    "autopilot",
    "fighter",
    "tool",
    "start_practice",
}


def _guest_at_own_table(request: HttpRequest) -> User | None:
    try:
        route = resolve(request.path_info)
    except Resolver404:
        return None
    if route.url_name not in OPEN_TO_GUESTS or not (guest := guests.guest_of(request.session)):
        return None
    asked = (
        {"table": route.kwargs["table_id"]} if "table_id" in route.kwargs else {"pk": route.kwargs["practice_id"]}
    )
    return guest if Practice.objects.filter(host=guest, **asked).exists() else None


def guests_at_their_table(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Makes a guest the request's user at their own table. Everywhere else they stay a visitor."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if guests.IN_SESSION in request.session and (guest := _guest_at_own_table(request)):
            request.user = guest
        return get_response(request)

    return middleware


@transaction.atomic
def _clear_away(leaving: QuerySet[User]) -> None:
    ids = list(leaving.values_list("pk", flat=True))
    arena.discard(Practice.objects.filter(host__in=ids))
    User.guests.filter(pk__in=ids).delete()


@transaction.atomic
def clear_overdue() -> None:
    guests.queue_up()
    _clear_away(guests.overdue())
    SessionStore.clear_expired()


def begin(request: HttpRequest, set_up: Callable[[User], Practice]) -> Practice:
    """Returns the visitor's lesson, which `set_up` makes if they have none."""
    clear_overdue()  # apart from the rest, which a refusal undoes
    with transaction.atomic():
        guests.queue_up()
        guest = guests.admit(request)
        practice = Practice.objects.filter(host=guest).first() or set_up(guest)
    guests.remember(request.session, guest)
    return practice


@receiver([user_logged_in, user_logged_out])
def _end_the_visit(request: HttpRequest, **_: object) -> None:
    if leaving := guests.forget(request.session):
        _clear_away(leaving)
