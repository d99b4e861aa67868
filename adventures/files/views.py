"""These views hand out an adventure's file, and take one in."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache

from accounts.requests import asked_game, dm_of, posted
from accounts.submissions import attempt
from adventures.files import importing
from adventures.files.downloading import file_of
from adventures.views.access import readable_adventure
from rules.adventures.faults import MOST, MOST_PICTURES
from rules.adventures.files.opening import opened
from rules.adventures.files.source import reasons_of
from rules.games import default_game, game_choices
from rules.refusal import Refusal


@never_cache
def download_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    file = file_of(readable_adventure(request, adventure_id))
    disposition = content_disposition_header(as_attachment=True, filename=file.name)
    return HttpResponse(file.content, file.type, headers={"Content-Disposition": disposition})


class ImportForm(forms.Form):
    file = forms.FileField(
        label="The file",
        allow_empty_file=True,
        help_text=f"Up to {MOST['rooms']} rooms, {MOST_PICTURES} pictures "
        f"and {settings.LARGEST_REQUEST // 10**6} MB.",
    )
    game = forms.ChoiceField(
        label="The game, for a One Page Dungeon",
        choices=game_choices,
        required=False,
        help_text="Our own files name their game.",
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            try:
                file = opened(values["file"], values["file"].name, values["game"] or default_game())
                values["ready"] = importing.made_ready(file)
            except Refusal as refusal:
                raise forms.ValidationError(reasons_of(refusal)) from None
        return values


def import_adventure(request: HttpRequest) -> HttpResponse:
    dm = dm_of(request)
    form = ImportForm(posted(request), request.FILES or None, initial={"game": asked_game(request)})
    if form.is_valid():
        ready = form.cleaned_data["ready"]
        with attempt(request, form) as done:
            adventure = importing.save(dm, ready)
            response = done(adventure, f"{adventure} is in your library.", made=adventure)
            for sentence in importing.noticed(ready.reading):
                messages.warning(request, sentence)
            return response
    return render(request, "adventures/files/import.html", {"form": form})
