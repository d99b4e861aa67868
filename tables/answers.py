"""How a view finds the asker's seat, and answers something done at a table."""

import re
from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.requests import user_of, whole_number
from common.compiled import Compiled
from rules.refusal import Refusal
from tables import log, right_of_way
from tables.models import Seat, Table
from tables.projection import Projection, encode

AFTER = "X-Table-After"  # the table's page sends the number of the last line that it has
_seat = Compiled(lambda table, user: Seat.objects.filter(table=table, user=user))


def seat_or_404(request: HttpRequest, table_id: int) -> Seat:
    user = user_of(request)
    for seat in _seat(table_id, user.pk):
        seat.user = user
        return seat
    raise Http404


def dm_seat_or_404(request: HttpRequest, table_id: int) -> Seat:
    seat = seat_or_404(request, table_id)
    if not seat.is_dm:
        raise PermissionDenied("Only this table's DM can do that.")
    return seat


def json_response(value: object, status: int = 200) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(encode(value), "application/json", status, headers=headers)


def answer(request: HttpRequest, seat: Seat, work: Callable[[], object], back: str = "") -> HttpResponse:
    """What was done reaches every page by its socket. A refusal goes to the sender, with the fresh view."""
    try:
        with right_of_way.taken():
            work()
    except Refusal as refusal:
        if AFTER not in request.headers:
            messages.error(request, refusal.reason)
            return redirect(back or seat.table)
        fresh = Projection(Table.objects.get(pk=seat.table_id))
        update = fresh.update(seat, whole_number(request.headers[AFTER]), with_panels=True)
        return json_response({"refusal": refusal.reason, "update": update}, status=409)
    return HttpResponse(status=204) if AFTER in request.headers else redirect(seat.table)


def answer_once(request: HttpRequest, seat: Seat, work: Callable[[], object], back: str = "") -> HttpResponse:
    """For what has no version to check. The page sends the same key again when it retries."""
    key = re.sub(r"\W", "", request.POST.get("key", ""), flags=re.ASCII)[:40]
    return answer(request, seat, lambda: log.once(seat, key, work), back)
