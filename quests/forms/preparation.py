"""These are the forms in which a DM prepares a step, one for each kind."""

from collections import Counter
from typing import Any

from django import forms

from accounts.models import User
from combat.battles import MAX_FOES
from compendium.models import Entry
from compendium.pickers import Shelf
from quests.forms.fields import PartRows, room_scenery_field
from quests.models import Kind, Prepared
from quests.purses import has_rupees
from ui import pictures
from ui.art.fields import DrawingField
from ui.fields import NameField, ProseField
from ui.versions import VersionField


class NoteForm(forms.Form):
    version = VersionField()
    title = NameField(max_length=120)
    session = forms.IntegerField(label="For session", min_value=1, max_value=999, required=False)
    notes = ProseField(
        label="Your notes", max_length=20_000, rows=5, required=False, help_text="Only you see these."
    )

    stored = ["title", "session", "notes"]

    def __init__(self, data: Any, files: Any, prepared: Prepared, dm: User) -> None:
        initial = {name: getattr(prepared, name) for name in (*self.stored, "version")}
        super().__init__(data, files, initial=initial, auto_id="prepared-%s")
        self.prepared, self.game, self.dm = prepared, prepared.quest.game, dm
        self.kept = Counter(prepared.entries() if prepared.pk else ())
        if prepared.kind not in (Kind.NOTE, Kind.CHECK):
            self.fields["title"].help_text = "Players see it once this is used."
        self.set_up()
        self.order_fields([name for name in ("title", "session", *self.fields) if name != "notes"])

    def set_up(self) -> None:
        """Adds the fields that depend on the quest."""

    def columns(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.stored}

    def parts(self) -> Counter[Entry]:
        return Counter()


class PageForm(NoteForm):
    text = ProseField(label="What the players read", max_length=10_000, rows=5, required=False)
    picture = pictures.PictureField(required=False)

    stored = [*NoteForm.stored, "text"]

    def set_up(self) -> None:
        if self.prepared.picture:
            self.fields["no_picture"] = forms.BooleanField(label="Remove the picture", required=False)

    def columns(self) -> dict[str, Any]:
        return super().columns() | ({"picture": ""} if self.cleaned_data.get("no_picture") else {})


class PlaceForm(PageForm):
    stored = [*PageForm.stored, "scenery"]

    def set_up(self) -> None:
        super().set_up()
        quest = self.prepared.quest
        self.fields["scenery"] = room_scenery_field(quest)
        if self.prepared.pk and quest.members.filter(room__prepared=self.prepared).exists():
            self.fields["title"].help_text = (
                "Heroes are here now, and see your changes when you save. "
                "A new picture waits for their next visit."
            )


class ChestForm(NoteForm):
    rupees = forms.IntegerField(min_value=0, max_value=1_000_000)

    stored = [*NoteForm.stored, "rupees"]

    def set_up(self) -> None:
        self.rows = PartRows(self, "Item", Shelf("items", self.dm, self.game), 20, self.kept)
        if not has_rupees(self.game):
            self.fields["rupees"].disabled, self.fields["rupees"].widget = True, forms.HiddenInput()

    def parts(self) -> Counter[Entry]:
        return self.rows.chosen()


class EncounterForm(NoteForm):
    veiled = forms.BooleanField(label="Veil the foes", required=False)

    stored = [*NoteForm.stored, "scenery"]
    opening = ["veiled"]  # the fields that are kept for its battle, each named like one of `Setting`

    def set_up(self) -> None:
        foes = {entry: count for entry, count in self.kept.items() if entry.kind == "enemy"}
        self.initial = {**self.initial, **self.prepared.terms}
        self.rows = PartRows(self, "Foe", Shelf("enemies", self.dm, self.game), MAX_FOES, foes)
        self.fields["scenery"] = DrawingField("scenery", blank="Wherever the party is")

    def columns(self) -> dict[str, Any]:
        return super().columns() | {"terms": {name: self.cleaned_data[name] for name in self.opening}}

    def parts(self) -> Counter[Entry]:
        return self.rows.chosen()

    def clean(self) -> None:
        if not self.errors and not 1 <= self.rows.chosen().total() <= MAX_FOES:
            raise forms.ValidationError(f"An encounter has 1 to {MAX_FOES} foes.")


FORMS: dict[str, type[NoteForm]] = {
    Kind.NOTE: NoteForm,
    Kind.PLACE: PlaceForm,
    Kind.HANDOUT: PageForm,
    Kind.CHEST: ChestForm,
    Kind.ENCOUNTER: EncounterForm,
}
