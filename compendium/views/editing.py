"""This module holds what the pages with an editor share."""

from typing import Any, TypeVar

from django.http import HttpRequest

from accounts.requests import user_of
from compendium.editor.form import Editor

T = TypeVar("T")


def editor_for(request: HttpRequest, shape: type[T], start: dict[str, Any], **options: Any) -> Editor[T]:
    options["author"] = user_of(request)
    if request.method == "POST":
        return Editor.posted(shape, request.POST.dict(), request.POST.getlist("step"), **options)
    return Editor(shape, start, **options)


def wants_saving(request: HttpRequest) -> bool:
    """Says whether Save was pressed. Every other button only redraws the editor."""
    return "save" in request.POST and "HX-Request" not in request.headers
