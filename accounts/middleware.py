"""Ties each request to its reader: their time zone, and the page that was drawn for them."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import User


def readers_time_zone(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(request.user.zone if isinstance(request.user, User) else None):
            return get_response(request)

    return middleware


class SameReader(MiddlewareMixin):
    """Refuses what is sent from a page that was drawn for someone other than the user who is now signed in."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "X-Reader" in request.headers and request.headers["X-Reader"] != str(request.user.pk):
            return HttpResponse(status=401)
        return None

    def process_view(self, request: HttpRequest, *_: object) -> None:
        drawn_for = request.POST.get("reader")
        if drawn_for and request.user.is_authenticated and drawn_for != str(request.user.pk):
            raise PermissionDenied(f"{request.user} has signed in since that page was drawn, so nothing was done.")
