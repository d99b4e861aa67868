"""These views serve a table's page, and what it asks for: lines that it lacks, chat and pictures."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from accounts.requests import posted_number, whole_number
from tables import chat, message_deletion, transcripts
from tables.projection import Projection, Stretch
from tables.protocols import provider_for
from tables.responses import answer, json_response, seat_or_404
from tables.updates import PAGE, UpdateBuilder
from ui import pictures


@never_cache
@ensure_csrf_cookie
def show_table(request: HttpRequest, table_id: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    projection = Projection(seat.table)
    update = UpdateBuilder(projection).update(seat, max(0, seat.table.last_number - PAGE), all_panels=True)
    return render(request, "tables/table.html", {"seat": seat, "provider": projection.provider, "update": update})


@never_cache
def show_as_text(request: HttpRequest, table_id: int) -> HttpResponse:
    return HttpResponse(transcripts.table_as_text(seat_or_404(request, table_id)), "text/plain; charset=utf-8")


def catch_up(request: HttpRequest, table_id: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    after = whole_number(request.GET.get("after", ""))
    return json_response(UpdateBuilder(Projection(seat.table)).update(seat, after, all_panels=True))


def earlier_lines(request: HttpRequest, table_id: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    upto = whole_number(request.GET.get("upto", ""))
    after = max(0, upto - PAGE)
    projection = Projection(seat.table)
    lines = UpdateBuilder(projection).numbered(projection.lines(seat, Stretch(after, upto)))
    return json_response({"after": after, "lines": lines})


@require_POST
def say(request: HttpRequest, table_id: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    return answer(request, seat, lambda: chat.say(seat, request.POST.get("text", "")))


@require_POST
def delete_line(request: HttpRequest, table_id: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    return answer(request, seat, lambda: message_deletion.delete(seat, posted_number(request, "line")))


@never_cache
def list_commands(request: HttpRequest, table_id: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    others = seat.table.seats.exclude(pk=seat.pk).filter(watching=False).select_related("user", "character")
    context = {"seat": seat, "others": others, "pools": provider_for(seat.table).pools(seat)}
    return render(request, "tables/commands.html", context)


def show_picture(request: HttpRequest, table_id: int, number: int) -> HttpResponse:
    seat = seat_or_404(request, table_id)
    line = get_object_or_404(seat.table.lines, number=number)
    return pictures.response(line.data.get("picture", "") if line.is_for(seat) else "")
