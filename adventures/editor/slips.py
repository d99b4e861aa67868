"""Defines a slip: the form for one part of an adventure, whose fields are saved one at a time.

The same code draws a field and saves it. A button names a method, so `data-do="delete"` calls `do_delete`.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar
from zlib import crc32

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from adventures.editor.work import Work
from compendium.pickers import LongSelect
from rules.adventures.authoring import editing
from rules.refusal import Refusal
from ui import pictures
from ui.art.fields import DrawingField
from ui.fields import NameField, ProseField, Stepper

Part = TypeVar("Part")
Saver = Callable[[Any], None]
LONGEST_TEXT, LONGEST_NOTES = 10_000, 32_000


def id_of(kind: str, key: str, field: str) -> str:
    """Returns the id of a field on the page. A key may hold anything, so it stands in it as a number."""
    return f"id_{kind}-{crc32(key.encode()):x}-{field}"


def name_field(label: str = "Name", *, required: bool = True, most: int = 120, **options: Any) -> NameField:
    messages = {"required": "This cannot be blank."}
    field = NameField(label=label, max_length=most, required=required, error_messages=messages, **options)
    del field.widget.attrs["maxlength"]  # with which a browser would silently cut a paste
    field.widget.attrs["autocomplete"] = "off"
    return field


def prose(label: str, example: str = "", *, most: int = LONGEST_TEXT, rows: int = 2, **options: Any) -> ProseField:
    field = ProseField(
        label=label, max_length=most, rows=rows, is_formatted=False, **{"required": False} | options
    )
    field.widget.attrs["placeholder"] = example
    return field


def notes_field() -> ProseField:
    return prose("Your notes", "Players never see these.", most=LONGEST_NOTES)


def number(label: str, least: int, most: int, *, required: bool = False, **options: Any) -> forms.IntegerField:
    options = {"widget": Stepper} | options
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=required, **options)


def tick(label: str, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


class GroupedSelect(forms.Select):
    def render(
        self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None
    ) -> SafeString:
        """Draws a blank choice and then groups of others, without templates, since a big dungeon has hundreds."""
        choices: Any = self.choices
        (_, blank), *groups = choices
        drawn = ((label, format_html_join("", '<option value="{}">{}</option>', each)) for label, each in groups)
        return format_html(
            '<select name="{}"{}><option value="" selected>{}</option>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            blank,
            format_html_join("", '<optgroup label="{}">{}</optgroup>', drawn),
        )


def choice(label: str, choices: Any, *, required: bool = False) -> forms.ChoiceField:
    """Returns a list to pick from. Its choices may be in groups."""
    gone = {"invalid_choice": "That is no longer in the adventure."}
    widget = GroupedSelect if any(isinstance(words, list) for _, words in choices) else LongSelect
    return forms.ChoiceField(label=label, choices=choices, required=required, widget=widget, error_messages=gone)


def scenery_field(blank: str) -> DrawingField:
    return DrawingField("scenery", label="Scenery", blank=blank)


class Slip(forms.Form, Generic[Part]):
    kind: ClassVar[str]

    def __init__(self, work: Work, key: str = "") -> None:
        prefix = id_of(self.kind, key, "").removeprefix("id_").removesuffix("-")
        super().__init__(prefix=prefix, use_required_attribute=False)
        self.work, self.key, self.subject = work, key, f"{self.kind} {key}"
        self.savers: dict[str, Saver] = {}
        if self.find() is None:
            raise Refusal(f"That {self.kind} is no longer in the adventure.")
        self.set_up()

    def find(self) -> Part | None:
        raise NotImplementedError

    def put(self, part: Part) -> None:
        raise NotImplementedError

    def set_up(self) -> None:
        raise NotImplementedError

    @property
    def title(self) -> str:
        """Names the part in the middle of a sentence."""
        raise NotImplementedError

    @property
    def part(self) -> Part:
        part = self.find()
        assert part is not None
        return part

    def change(self, path: editing.Path, value: object) -> None:
        self.put(editing.changed(self.part, path, value))

    def offer(self, name: str, field: forms.Field, save: Saver, value: object = None) -> forms.BoundField:
        self.fields[name], self.savers[name], self.initial[name] = field, save, value
        return self[name]

    def plain(self, field: forms.Field, *path: str | int, blank: object = None) -> forms.BoundField:
        """Offers a field whose value is stored as it is. `blank` is stored for a number that is left out."""

        def save(value: object) -> None:
            self.change(path, blank if value is None else value)

        return self.offer("_".join(map(str, path)), field, save, editing.value_at(self.part, path))

    def entry(self, field: forms.Field, *path: str | int) -> forms.BoundField:
        """Offers a picker, whose entry is stored by its key."""
        picked = self.work.adventure.entries.get(editing.value_at(self.part, path))
        name = "_".join(map(str, path))
        return self.offer(name, field, lambda entry: self.change(path, self.work.key_for(entry)), picked)

    def offer_a_picture(self, more_help: str) -> None:
        def save(picture: UploadedFile) -> None:
            self.change(["picture"], pictures.store_whole(picture, "handouts"))

        self.offer("picture", pictures.PictureField(label="Picture", more_help=more_help), save)

    @property
    def picture_address(self) -> str:
        return self.work.adventure.address_of(getattr(self.part, "picture", ""))

    def do_remove_picture(self, _: str) -> None:
        if getattr(self.part, "picture", ""):
            self.change(["picture"], "")
