"""These pages change how a character looks: its colours, its figure and its portrait."""

from copy import copy

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from accounts.requests import posted
from accounts.submissions import attempt
from characters import portraits
from characters.appearance import AppearanceForm, set_appearance
from characters.forms import PortraitForm
from characters.models import Character
from characters.views.access import own_character
from ui import pictures


def _form_for(character: Character, data: QueryDict | None = None) -> AppearanceForm:
    form = AppearanceForm(data)
    form.offer_appearance(character, has_races=character.part.has_races)
    return form


def _page(
    request: HttpRequest, character: Character, form: AppearanceForm, portrait_form: PortraitForm
) -> HttpResponse:
    draft = copy(character)
    draft.appearance, draft.portrait = form.appearance, ""  # a portrait would hide what is being picked
    context = {"character": character, "look": draft.look, "form": form, "portrait_form": portrait_form}
    return render(request, "characters/appearance.html", context)


def change_appearance(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id)
    form = _form_for(character, posted(request))
    if form.is_valid() and "preview" not in request.POST:
        with attempt(request, form) as done:
            set_appearance(character, form.cleaned_data["version"], form.appearance)
            return done(character, "Saved. It shows after this battle." if character.in_battle else "Saved.")
    return _page(request, character, form, PortraitForm())


@require_POST
def change_portrait(request: HttpRequest, character_id: int) -> HttpResponse:
    character, form = own_character(request, character_id), PortraitForm(request.POST, request.FILES)
    if "remove" in request.POST or form.is_valid():
        with attempt(request, form) as done:
            portraits.set_portrait(character, None if "remove" in request.POST else form.cleaned_data["picture"])
            return done(character)
    return _page(request, character, _form_for(character), form)


def show_portrait(request: HttpRequest, character_id: int) -> HttpResponse:
    """Serves a portrait at the address that the first release gave out. Pages use `character.look`."""
    name = get_object_or_404(Character.objects.only("portrait"), pk=character_id).portrait
    return pictures.response(name)
