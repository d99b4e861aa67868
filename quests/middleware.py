"""Lets any request notice that a session's DM is late."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from quests.sessions import lapse_overdue


def lateness(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Applies the 30-minute rule for late DMs when anyone looks at a page or calendar: there is no scheduler."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "GET":
            lapse_overdue()
        return get_response(request)

    return middleware
