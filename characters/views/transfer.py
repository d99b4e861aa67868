"""Import and export."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header

from accounts.requests import dm_of, posted, user_of
from accounts.submissions import attempt
from characters import exporting, importing
from characters.editor.form import Editor
from characters.import_forms import CorrectionForm, PasteForm
from characters.models import Entry
from characters.views.access import any_character
from characters.views.compendium import render_authoring
from rules.games import ZURPG
from rules.zurpg.entries import Enemy
from rules.zurpg.forum.fitting import as_enemy, carried_over


def import_character(request: HttpRequest) -> HttpResponse:
    user, paste = user_of(request), PasteForm(posted(request), request.FILES or None)
    if not paste.is_valid():
        return render(request, "characters/paste.html", {"form": paste, "title": "Import a character"})
    form = CorrectionForm(request.POST if "save" in request.POST else None, user, paste.reading)
    if form.is_valid():
        with attempt(request, form) as done:
            reading, boxes = form.corrected()
            character = importing.save(user, reading, form.cleaned_data["race"], boxes, paste.source)
            return done(character, f"{character} has come across.", made=character)
    race = importing.race_for(paste.reading.profile)
    extra, warnings = carried_over(
        paste.reading, importing.as_suggested(form.matches, race), importing.innate_of(race)
    )
    context = {
        "form": form,
        "source": paste.source,
        "warnings": paste.reading.warnings + warnings,
        "carried_over": extra,
    }
    return render(request, "characters/import.html", context)


def import_enemy(request: HttpRequest) -> HttpResponse:
    dm_of(request)
    paste = PasteForm(posted(request), request.FILES or None)
    if not paste.is_valid():
        return render(request, "characters/paste.html", {"form": paste, "title": "Import an enemy"})
    draft = Entry.columns_for(as_enemy(paste.reading))["data"]
    assert isinstance(draft, dict)
    words = {
        "title": "Check the enemy",
        "warnings": [each for each in paste.reading.warnings if each not in paste.reading.of_allowances],
    }
    return render_authoring(request, Editor(Enemy, draft), reverse("write_entry", args=["enemy"]), **words)


def export_character(request: HttpRequest, character_id: int, form: str = "") -> HttpResponse:
    character = any_character(character_id, game=ZURPG)
    if not form:
        return render(
            request, "characters/export.html", {"character": character, "bbcode": exporting.as_bbcode(character)}
        )
    if form not in ("json", "txt"):
        raise Http404
    text = exporting.as_json(character) if form == "json" else exporting.as_bbcode(character)
    response = HttpResponse(text, "application/json" if form == "json" else "text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{character.name}.{form}") or ""
    return response
