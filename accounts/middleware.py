from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User


def readers_time_zone(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(request.user.zone if isinstance(request.user, User) else None):
            return get_response(request)

    return middleware


def same_reader(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A page's script names whom the page was drawn for. It must not act for someone who has signed in since."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "X-Reader" in request.headers and request.headers["X-Reader"] != str(request.user.pk):
            return HttpResponse(status=401)
        return get_response(request)

    return middleware
