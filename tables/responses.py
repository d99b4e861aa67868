"""These helpers let a view find the asker's seat, and answer something done at a table."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from accounts.requests import user_of, whole_number
from accounts.submissions import AFTER, Done, once
from rules.refusal import Refusal
from tables.models import Seat, Table
from tables.projection import Projection
from tables.updates import UpdateBuilder, encode

MOST_FOR_A_GUEST = 400  # lines, or forms sent; a lesson takes about 15


def seat_or_404(request: HttpRequest, table_id: int) -> Seat:
    return get_object_or_404(user_of(request).seats, table=table_id)


def dm_seat_or_404(request: HttpRequest, table_id: int) -> Seat:
    seat = seat_or_404(request, table_id)
    if not seat.is_dm:
        raise PermissionDenied("Only this table's DM can do that.")
    return seat


def json_response(value: object, status: int = 200) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(encode(value), "application/json", status, headers=headers)


def _refuse_if_full(seat: Seat) -> None:
    """Bounds what someone with no account can store, by chat or by any other means."""
    if seat.user.is_guest and max(seat.table.last_number, seat.user.receipts.count()) >= MOST_FOR_A_GUEST:
        raise Refusal(
            "A guest's table holds only so much, and this one is full. With an account there is no limit."
        )


def answer(request: HttpRequest, seat: Seat, work: Callable[[], object], back: str = "") -> HttpResponse:
    """Does the work once, and answers the request.

    What was done reaches every page by its socket. A refusal goes to the sender, with the fresh view.
    """
    try:
        with once(request) as receipt:
            _refuse_if_full(seat)
            work()
            if AFTER not in request.headers:
                return Done(request, receipt)(seat.table)
    except Refusal as refusal:
        if AFTER not in request.headers:
            messages.error(request, refusal.reason)
            return redirect(back or seat.table)
        fresh = UpdateBuilder(Projection(get_object_or_404(Table, pk=seat.table_id)))
        update = fresh.update(seat, whole_number(request.headers[AFTER]), all_panels=True)
        return json_response({"refusal": refusal.reason, "update": update}, status=409)
    return HttpResponse(status=204)
