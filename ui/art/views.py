"""These views serve the art that is no static file: a figure in its costume, and an uploaded picture."""

from base64 import b64encode

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from rules.looks import Look
from ui import pictures
from ui.art.catalogue import drawings
from ui.art.costumes import dressed
from ui.art.tags import drawing_url


def _asked_look(request: HttpRequest, figure: str) -> Look:
    clothes, hair, skin, weapon = (
        request.GET.get(name, "")[:20] for name in ("clothes", "hair", "skin", "weapon")
    )
    return Look(figure, clothes, hair, skin, weapon, has_shield="shield" in request.GET)


@login_not_required
@cache_control(private=True, max_age=24 * 60 * 60)
def show_costume(request: HttpRequest, figure: str) -> HttpResponse:
    if figure not in drawings("figures"):
        raise Http404
    return HttpResponse(dressed(_asked_look(request, figure)), "image/svg+xml")


@login_not_required
def show_picture(request: HttpRequest, folder: str, name: str) -> HttpResponse:
    """Serves a look's picture to whoever has been told its random name. Only members see a portrait.

    A battle keeps the name for good, so a picture that is gone, or not for this reader, leads to the drawing.
    """
    may_see = folder == pictures.PUBLIC_FOLDER or (folder == "portraits" and request.user.is_authenticated)
    if may_see and default_storage.exists(path := f"{folder}/{name}.webp"):
        return pictures.response(path)
    return redirect(drawing_url(_asked_look(request, request.GET.get("figure", ""))))


@require_POST
def preview_picture(request: HttpRequest) -> HttpResponse:
    """Redraws a picture that the browser cannot read, for the crop's preview. Nothing is kept."""
    try:
        picture = pictures.PictureField().clean(request.FILES.get("picture"))
    except ValidationError as error:
        return HttpResponse(" ".join(error.messages), "text/plain; charset=utf-8", status=409)
    return HttpResponse(b64encode(picture.read()), "text/plain")
