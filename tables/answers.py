"""How a view finds the asker's seat, and answers something done at a table."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.requests import user_of, whole_number
from accounts.submissions import Done, once
from common.compiled import Compiled
from rules.refusal import Refusal
from tables import right_of_way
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
        with right_of_way.taken(), once(request) as receipt:
            work()
            if AFTER not in request.headers:
                return Done(request, receipt)(seat.table)
    except Refusal as refusal:
        if AFTER not in request.headers:
            messages.error(request, refusal.reason)
            return redirect(back or seat.table)
        fresh = Projection(Table.objects.get(pk=seat.table_id))
        update = fresh.update(seat, whole_number(request.headers[AFTER]), with_panels=True)
        return json_response({"refusal": refusal.reason, "update": update}, status=409)
    return HttpResponse(status=204)
