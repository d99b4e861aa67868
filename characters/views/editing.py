"""What the pages with an editor share."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, TypeVar

from django.forms import Form
from django.http import HttpRequest

from characters.editor.form import Editor
from characters.models import Character
from rules.refusal import Stale

T = TypeVar("T")


def editor_for(request: HttpRequest, shape: type[T], start: dict[str, Any], **options: Any) -> Editor[T]:
    if request.method == "POST":
        return Editor.posted(shape, request.POST.dict(), **options)
    return Editor(shape, start, **options)


def wants_saving(request: HttpRequest) -> bool:
    """Every other button only redraws the editor."""
    return "save" in request.POST and "HX-Request" not in request.headers


@contextmanager
def keeping_what_was_typed(form: Form, character: Character) -> Iterator[None]:
    """After a conflict, the same form saves over the newer sheet."""
    try:
        yield
    except Stale:
        typed: Any = copy(form.data)
        typed["version"] = str(character.version)
        form.data = typed
        raise Stale(
            f"{character}'s sheet changed after you opened this form. What you typed is still here: "
            "save again to use it."
        ) from None
