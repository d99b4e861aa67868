"""Who may sign up. While there is a `Door`, it takes the site's invitation or one that a DM gave out."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.module_loading import import_string

from accounts.models import Door, new_token
from ui.versions import refuse_if_stale, version_of

_FOLLOWED = "invitations followed"
_MOST_REMEMBERED = 5


def _opens(door: Door | None, token: str) -> bool:
    if door and constant_time_compare(token, door.invitation):
        return True
    return bool(import_string(settings.IS_DMS_INVITATION)(token))


def remember_invitation(request: HttpRequest, token: str) -> None:
    """Lets this visitor sign up from any page, for as long as the invitation stays good."""
    followed = request.session.get(_FOLLOWED, [])
    if token not in followed and _opens(Door.objects.first(), token):
        request.session[_FOLLOWED] = [*followed, token][-_MOST_REMEMBERED:]


def has_followed_an_invitation(request: HttpRequest) -> bool:
    return _FOLLOWED in request.session


def may_sign_up(request: HttpRequest) -> bool:
    door = Door.objects.first()
    return door is None or any(_opens(door, token) for token in request.session.get(_FOLLOWED, []))


def version(door: Door | None) -> int:
    return version_of(door and door.invitation)


def shut() -> bool:
    """False if it was shut already. The link that may have been shared then stays as it is."""
    return Door.objects.get_or_create(pk=1, defaults={"invitation": new_token()})[1]


def renew(seen: int) -> None:
    refuse_if_stale("Sign-up", seen=seen, now=version(Door.objects.select_for_update().first()))
    Door.objects.update(invitation=new_token())


def throw_open(seen: int) -> None:
    if door := Door.objects.select_for_update().first():
        refuse_if_stale("Sign-up", seen=seen, now=version(door))
        door.delete()
