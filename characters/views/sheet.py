"""These pages show a character's sheet and ledger, and take the forms on the sheet."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string
from django.views.decorators.http import require_POST

from accounts.requests import dm_of, posted_number, user_of
from accounts.submissions import attempt
from characters import belongings, deleting, judging
from characters.forms import AwardForm, GrantForm, TakeBackForm
from characters.models import Character
from characters.views.access import own_character, seen_character
from ui.game_templates import template_for


def _sheet_page(request: HttpRequest, character: Character, **failed: object) -> HttpResponse:
    """Draws the sheet's page. `failed` is a form that comes back with its errors."""
    user = user_of(request)
    context = {
        "character": character,
        "look": character.look,
        "mine": character.owner == user,
        "can_change": character.owner == user and not character.in_battle,
        "may_judge": user.is_dm and not judging.why_not_judge(user, character),
        "grant_form": GrantForm(None, user, character.game),
        "take_back_form": TakeBackForm(None, character),
        "may_delete": character.owner == user and not character.has_quested,
        "award_form": AwardForm(None, character),
        "deeds": import_string(settings.DEEDS_PROVIDER)(character, user),
        **character.part.sheet_context(character, user),
        **failed,
    }
    return render(request, template_for(character.game, "characters/sheet.html"), context)


def show_sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    return _sheet_page(request, seen_character(request, character_id))


def change_by_form(
    request: HttpRequest, character: Character, name: str, form: Form, service: Callable[..., str]
) -> HttpResponse:
    """Takes the form that the sheet knows by `name`. The service returns what it did, in words."""
    if form.is_valid():
        with attempt(request, form) as done:
            return done(
                character, service(character, version=posted_number(request, "version"), **form.cleaned_data)
            )
    return _sheet_page(request, character, **{name: form})


@require_POST
def award(request: HttpRequest, character_id: int) -> HttpResponse:
    service = partial(judging.award, dm_of(request))
    character = seen_character(request, character_id)
    return change_by_form(request, character, "award_form", AwardForm(request.POST, character), service)


@require_POST
def grant(request: HttpRequest, character_id: int) -> HttpResponse:
    dm, character = dm_of(request), seen_character(request, character_id)
    form, service = GrantForm(request.POST, dm, character.game), partial(belongings.grant, dm)
    return change_by_form(request, character, "grant_form", form, service)


@require_POST
def take_away(request: HttpRequest, character_id: int) -> HttpResponse:
    service = partial(belongings.take_back, dm_of(request))
    character = seen_character(request, character_id)
    return change_by_form(request, character, "take_back_form", TakeBackForm(request.POST, character), service)


@require_POST
def change_gear(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id)
    if "drop" not in request.POST:
        return character.part.change_gear(request, character)
    back = f"{character.get_absolute_url()}#gear"
    with attempt(request) as done:
        entry = belongings.drop(
            character, posted_number(request, "drop"), version=posted_number(request, "version")
        )
        return done(back, f"Dropped {entry}.")
    return redirect(back)


@require_POST
def delete_character(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id)
    with attempt(request) as done:
        deleting.delete(character, version=posted_number(request, "version"))
        return done("characters", f"{character} is deleted.")
    return redirect(character)


def show_ledger(request: HttpRequest, character_id: int) -> HttpResponse:
    character = seen_character(request, character_id)
    earlier = character.part.imported_ledger(character)
    is_earlier = bool(earlier) and "earlier" in request.GET
    lines, whole = character.ledger.select_related("by"), character.shows_secrets_to(user_of(request))
    if not whole:  # a line that moves a balance stays, so that what anyone reads adds up
        lines = lines.exclude(secret=True, amount=0)
    page = Paginator(earlier if is_earlier else lines, 100).get_page(request.GET.get("page"))
    context = {
        "character": character,
        "page": page,
        "earlier": len(earlier),
        "is_earlier": is_earlier,
        "whole": whole,
    }
    return render(request, template_for(character.game, "characters/ledger.html"), context)
