"""Serves the map editor, which a map has in place of the compendium's editor."""

import msgspec
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.requests import posted, user_of
from accounts.submissions import attempt
from compendium import authoring
from compendium.models import Entry
from rules.game import Json
from rules.skirmish.content.entries import Map
from rules.words import sentence
from ui import pictures
from ui.art.catalogue import PLAIN_SCENERY, drawings
from ui.fields import NameField, ProseField
from ui.versions import VersionField


class MapForm(forms.Form):
    name = NameField(max_length=60)
    rows = ProseField(
        label="The squares, as text",
        max_length=4000,
        rows=10,
        is_formatted=False,
        help_text="A row to a line: . is floor, # a wall, P a place for the party's tokens, F one for the foes'.",
    )
    picture = pictures.PictureField(
        label="A picture behind the grid", required=False, more_help="It is stretched to fit."
    )
    version = VersionField()
    no_picture = forms.BooleanField(label="Remove the picture", required=False)

    def clean_rows(self) -> tuple[str, ...]:
        rows = tuple("".join(row.upper().split()) for row in self.cleaned_data["rows"].splitlines() if row.strip())
        try:
            Map("A map", rows)
        except ValueError as error:
            raise forms.ValidationError(sentence(str(error))) from None
        return rows

    def drawn_over(self, earlier: Map) -> Map:
        """Returns the earlier map with the form's changes.

        Pictures are never deleted: a replay may still show one.
        """
        values = self.cleaned_data
        picture = "" if values["no_picture"] else earlier.picture
        picture = pictures.store_whole(values["picture"], "maps") if values["picture"] else picture
        return msgspec.structs.replace(earlier, name=values["name"], rows=values["rows"], picture=picture)


def draw_map(request: HttpRequest, start: Json, entry: Entry | None) -> HttpResponse:
    """Shows and saves the editor for a new map that begins as `start`, or else for a change to `entry`."""
    earlier = (
        entry.read(Map) if entry else Map(start["name"], tuple(start["rows"]), picture=start.get("picture", ""))
    )
    initial = {
        "name": earlier.name if entry else "",
        "rows": "\n".join(earlier.rows),
        "version": entry and entry.version,
    }
    form = MapForm(posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        with attempt(request, form) as done:
            drawn = form.drawn_over(earlier)
            if entry is None:
                made = authoring.write(user_of(request), drawn)
                return done(made, f"{made} is saved. Choose it when an encounter starts.", made=made)
            authoring.revise(entry, form.cleaned_data["version"], drawn)
            return done(entry, "Saved.")
    context = {"form": form, "map": earlier, "entry": entry}
    context |= {"sceneries": drawings("scenery").values(), "plain_scenery": PLAIN_SCENERY}
    return render(request, "skirmish/compendium/map_editor.html", context)
