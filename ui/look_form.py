"""This module lets a DM pick a drawing or upload a picture, for an entry or a poster, and stores the pick."""

from typing import Any, NamedTuple

from django import forms
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile

from rules.looks import Look
from ui import pictures
from ui.art.fields import DrawingField, Thumbnail
from ui.art.tags import look_url
from ui.versions import VersionField

UPLOADED = "uploaded"  # among the drawings, the choice that keeps the picture
NONE_PICKED = Look()


class Pick(NamedTuple):
    figure: str = ""
    picture: UploadedFile | str = ""  # a new one, or the name of one that is stored


class LookForm(forms.Form):
    """Offers the drawings of one folder, and an upload. `templates/pictures/look.html` draws it.

    `start` has the figure and the picture that were picked before. A form that changes a row needs its `version`.
    """

    picture = pictures.SquarePictureField(
        label="Upload your own", required=False, more_help="One with a transparent ground stands like a figure."
    )

    def __init__(self, data: Any, files: Any, folder: str, start: Look = NONE_PICKED, version: int = 0) -> None:
        super().__init__(data, files or None, initial={"drawing": UPLOADED if start.picture else start.figure})
        self.start = start
        field: Any = DrawingField(folder, label="Or pick a drawing", blank="Whatever suits its name")
        automatic, *drawn = field.choices
        drawn.sort(key=lambda choice: choice[0] != start.figure)  # so that the tick is in view
        # It is accepted even once the picture has gone, so that a stale form is told that it is stale.
        field.choices = [(UPLOADED, "The uploaded picture"), automatic, *drawn]
        if start.picture:
            field.widget.offered[UPLOADED] = Thumbnail(look_url(start), "figure uploaded")
        else:
            field.widget.choices = [automatic, *drawn]
        self.fields["drawing"] = field
        if version:
            self.fields["version"], self.initial["version"] = VersionField(), version

    @property
    def as_chosen(self) -> Look:
        """Returns the figure and the stored picture that are ticked, whether or not the form is valid."""
        figure = self["drawing"].value() or ""
        return self.start if figure == UPLOADED else Look(figure)

    @property
    def pick(self) -> Pick:
        return Pick(self.as_chosen.figure, self.cleaned_data["picture"] or self.as_chosen.picture)


def stored(pick: Pick, replacing: str = "") -> dict[str, str]:
    """Returns the columns of a pick, inside the transaction that saves them in place of the picture `replacing`.

    Another row's picture is copied, so that each file has one row, and goes when that row lets go of it.
    """
    picture = pick.picture
    if isinstance(picture, str) and picture != replacing:
        storage: Any = default_storage  # either one of `zurpg_site.uploads`
        copies = [SimpleUploadedFile("copy", content) for _, content in storage.contents({picture} - {""})]
        picture = copies[0] if copies else ""
    name = picture if isinstance(picture, str) else pictures.store_whole(picture, pictures.PUBLIC_FOLDER)
    if name != replacing:
        pictures.discard(replacing)
    return {"figure": pick.figure, "picture": name}
