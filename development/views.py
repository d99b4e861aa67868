"""These are the pages under /dev/."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import posted_number
from development import components, world
from quests.models import Quest
from ui.art.catalogue import drawings


@never_cache
@login_not_required
def list_people(request: HttpRequest) -> HttpResponse:
    users = User.objects.filter(is_active=True).order_by("id")
    people = [(user, Quest.objects.of(user).filter(table__in_play=True)) for user in users]
    return render(request, "development/people.html", {"people": people, "password": world.PASSWORD})


@require_POST
@login_not_required
def become(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, pk=user_id, is_active=True)
    login(request, user)
    seat = user.seats.filter(table=posted_number(request, "table")).first()
    return redirect(seat.table if seat else "home")


@login_not_required
def show_components(request: HttpRequest) -> HttpResponse:
    return render(request, "development/components.html", {"sections": components.drawn(request)})


@login_not_required
def show_art(request: HttpRequest) -> HttpResponse:
    folders = {folder: drawings(folder).values() for folder in ("figures", "things", "scenery")}
    return render(request, "development/art.html", {"folders": folders})
