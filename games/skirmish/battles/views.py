"""Serves the picture under an encounter's map."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from combat.models import Battle
from ui import pictures


@login_not_required
def show_backdrop(request: HttpRequest, token: str) -> HttpResponse:
    return pictures.response(get_object_or_404(Battle, token=token).state.get("picture", ""))
