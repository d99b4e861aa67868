"""This module makes and finds guests: visitors who have a user's row for a while, so that they can take a seat.

A guest is never signed in as a member is. Their session only names them, and `combat.practice.visits` says where
that counts.
"""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import rate_limits
from accounts.models import GUEST_KEY_PREFIX, User, new_token
from rules.refusal import Refusal

STAY = timedelta(hours=2)
MOST_AT_ONCE = 200
MOST_FROM_AN_ADDRESS = 12
IN_SESSION = "guest"
_ARRIVALS_LOCK = 0x6775657374  # any number that no other lock has


def _hashed(text: str) -> str:
    return salted_hmac("accounts.guests", text, algorithm="sha256").hexdigest()[:32]


def overdue() -> QuerySet[User]:
    return User.guests.filter(joined_at__lte=timezone.now() - STAY)


def guest_of(session: SessionBase) -> User | None:
    if IN_SESSION not in session:
        return None
    return User.guests.filter(name_key=session[IN_SESSION], joined_at__gt=timezone.now() - STAY).first()


def queue_up() -> None:
    """Makes arrivals take turns until the transaction ends, in every process. SQLite's writers always do."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ARRIVALS_LOCK])


def _key_of_browser(request: HttpRequest) -> str:
    """Tells browsers apart by their CSRF secret, since both halves of a double tap come before any session."""
    get_token(request)
    return GUEST_KEY_PREFIX + _hashed(request.META["CSRF_COOKIE"])


def _new_guest(request: HttpRequest) -> User:
    address = rate_limits.remote_address(request)
    came_from = _hashed(address) if address else ""
    if address and User.guests.filter(came_from=came_from).count() >= MOST_FROM_AN_ADDRESS:
        raise Refusal(
            f"{MOST_FROM_AN_ADDRESS} guests from your network have begun a battle lately, which is the most. "
            "Try again in an hour or two, or sign in."
        )
    if User.guests.count() >= MOST_AT_ONCE:
        raise Refusal("Every place for a guest is taken just now. Try again later, or sign in.")
    guest = User.guests.create(
        username=new_token(),
        name_key=_key_of_browser(request),
        password=make_password(None),
        is_guest=True,
        came_from=came_from,
    )
    guest.username = f"Guest\N{NO-BREAK SPACE}{guest.pk}"  # a member's name can hold only plain spaces
    guest.save()
    return guest


def admit(request: HttpRequest) -> User:
    """Returns this browser's guest, who is new if there was none. Call `queue_up` first."""
    known = guest_of(request.session) or User.guests.filter(name_key=_key_of_browser(request)).first()
    return known or _new_guest(request)


def remember(session: SessionBase, guest: User) -> None:
    if not session.keys():  # one that remembers an invitation must outlast the visit
        session.set_expiry(guest.joined_at + STAY)
    session[IN_SESSION] = guest.name_key


def forget(session: SessionBase) -> QuerySet[User]:
    """Takes the guest out of a session, which then lasts as long as any, and returns them."""
    if IN_SESSION not in session:
        return User.guests.none()
    session.set_expiry(None)
    return User.guests.filter(name_key=session.pop(IN_SESSION))
