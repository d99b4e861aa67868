"""Serves the pages that import a character or an enemy, and export a character."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header

from accounts.requests import dm_of, posted, user_of
from accounts.submissions import attempt
from characters.views.access import seen_character
from compendium.editor.form import Editor
from compendium.models import Entry
from compendium.views.writing import render_authoring
from games.zurpg.imports import exporting, importing
from games.zurpg.imports.forms import CorrectionForm, PasteForm
from rules.zurpg import ZURPG
from rules.zurpg.content.entries import Enemy
from rules.zurpg.forum.fitting import as_enemy
from rules.zurpg.forum.markup import MAX_BYTES, MAX_TEXT_BYTES
from ui.look_form import LookForm
from ui.versions import version_of


def import_character(request: HttpRequest) -> HttpResponse:
    user, paste = user_of(request), PasteForm(posted(request), request.FILES or None)
    if not paste.is_valid():
        return render(request, "zurpg/imports/paste.html", {"form": paste, "title": "Import a character"})
    form = CorrectionForm(request.POST if "save" in request.POST else None, user, paste.reading)
    if form.is_valid() and "preview" not in request.POST and form.draw_portrait():
        with attempt(request, form) as done:
            outcome = form.outcome
            character = importing.save(user, paste.reading, outcome, form.portrait)
            # A correction may have moved a number since the preview was drawn.
            for warning in outcome.warnings[:10]:
                messages.warning(request, warning)
            return done(character, f"{character} has come across.", made=character)
    context = {
        "form": form,
        "source": paste.source,
        "checksum": version_of(paste.source),  # keeps one profile's draft off another's page
        "outcome": form.outcome,
        "warnings": paste.reading.warnings + form.outcome.warnings,
        "carried_over": form.outcome.carried_over,
    }
    template = "outcome.html" if "HX-Request" in request.headers else "import.html"
    return render(request, f"zurpg/imports/{template}", context)


def import_enemy(request: HttpRequest) -> HttpResponse:
    dm_of(request)
    paste = PasteForm(posted(request), request.FILES or None)
    if not paste.is_valid():
        return render(request, "zurpg/imports/paste.html", {"form": paste, "title": "Import an enemy"})
    draft = Entry.columns_for(as_enemy(paste.reading))["data"]
    assert isinstance(draft, dict)
    words = {
        "title": "Check the enemy",
        "warnings": [each for each in paste.reading.warnings if each not in paste.reading.of_allowances],
    }
    action, look_form = reverse("write_entry", args=["enemy"]), LookForm(None, None, "figures")
    return render_authoring(request, Editor(Enemy, draft), action, look_form, **words)


def export_character(request: HttpRequest, character_id: int, form: str = "") -> HttpResponse:
    character = seen_character(request, character_id, game=ZURPG)
    whole = character.shows_secrets_to(user_of(request))
    if not form:
        bbcode = exporting.as_bbcode(character, whole=whole, for_dm=user_of(request).is_dm)
        context = {
            "character": character,
            "bbcode": bbcode,
            "whole": whole,
            "has_secrets": whole and character.ledger.filter(secret=True).exists(),
            "is_too_long": len(bbcode.encode()) > MAX_TEXT_BYTES,
            "most_megabytes": MAX_BYTES // 10**6,
        }
        return render(request, "zurpg/imports/export.html", context)
    if form not in ("json", "txt"):
        raise Http404
    text = (exporting.as_json if form == "json" else exporting.as_bbcode)(
        character, whole=whole, for_dm=user_of(request).is_dm
    )
    response = HttpResponse(text, "application/json" if form == "json" else "text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{character.name}.{form}") or ""
    return response
