"""These views show a whole adventure, with its secrets, to a DM who may read it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from adventures.views.access import readable_adventure
from ui import pictures


@never_cache
def show_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    return render(request, "adventures/adventure.html", {"adventure": readable_adventure(request, adventure_id)})


def show_picture(request: HttpRequest, adventure_id: int, stem: str) -> HttpResponse:
    adventure = readable_adventure(request, adventure_id)
    return pictures.response(get_object_or_404(adventure.pictures, name__endswith=f"/{stem}.webp").name)
