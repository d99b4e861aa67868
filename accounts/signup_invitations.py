"""This module decides who may sign up.

While there is a `SignupInvitation`, it takes that or an invitation that a DM gave out.
"""

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.module_loading import import_string

from accounts.models import SignupInvitation, new_token
from ui.versions import refuse_if_stale, version_of

_FOLLOWED = "invitations followed"
_MOST_REMEMBERED = 5


def _is_valid(token: str, invitation: SignupInvitation | None) -> bool:
    if invitation and constant_time_compare(token, invitation.token):
        return True
    return bool(import_string(settings.IS_DMS_INVITATION)(token))


def remember_invitation(request: HttpRequest, token: str) -> None:
    """Lets this visitor sign up from any page, for as long as the invitation stays good."""
    followed = request.session.get(_FOLLOWED, [])
    if token not in followed and _is_valid(token, SignupInvitation.objects.first()):
        request.session[_FOLLOWED] = [*followed, token][-_MOST_REMEMBERED:]
        request.session.set_expiry(None)  # a guest's would end with their visit


def has_followed_an_invitation(request: HttpRequest) -> bool:
    return _FOLLOWED in request.session


def may_sign_up(request: HttpRequest) -> bool:
    invitation = SignupInvitation.objects.first()
    return invitation is None or any(_is_valid(token, invitation) for token in request.session.get(_FOLLOWED, []))


def version(invitation: SignupInvitation | None) -> int:
    return version_of(invitation.token if invitation else None)


def require() -> bool:
    """Makes sign-up need an invitation, and returns False if it did already.

    In that case the link, which may have been shared, stays.
    """
    _, is_new = SignupInvitation.objects.get_or_create(pk=1, defaults={"token": new_token()})
    return is_new


def renew(seen: int) -> None:
    refuse_if_stale("Sign-up", seen=seen, now=version(SignupInvitation.objects.select_for_update().first()))
    SignupInvitation.objects.update(token=new_token())


def stop_requiring(seen: int) -> None:
    if invitation := SignupInvitation.objects.select_for_update().first():
        refuse_if_stale("Sign-up", seen=seen, now=version(invitation))
        invitation.delete()
