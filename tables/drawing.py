"""Jinja, for the templates that are drawn at every move of a battle. Django's own take ten times as long."""

import re
from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from typing import Any
from zlib import crc32

from django import template
from django.conf import settings
from django.template.defaultfilters import capfirst, pluralize
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec import json

from characters.templatetags import components

register = template.Library()


@lru_cache(8192)
def _url(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


def _django(name: str, **context: object) -> SafeString:
    return render_to_string(name, context)


_REMEMBERED: dict[bytes, SafeString] = {}
_MOST_REMEMBERED, _LARGEST_REMEMBERED = 8192, 2000  # parts, and bytes of data in one


def _part(name: str, **data: object) -> SafeString:
    """A small template of plain data, such as a fighter's card, which most moves leave as it was."""
    if len(key := json.encode((name, data))) > _LARGEST_REMEMBERED:
        return draw(name, **data)
    if (html := _REMEMBERED.get(key)) is None:
        if len(_REMEMBERED) >= _MOST_REMEMBERED:
            _REMEMBERED.clear()
        html = _REMEMBERED[key] = draw(name, **data)
    return html


class _Compact(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        """Indents would be a fifth of every push. One space stays, since it may be all that parts two words."""
        source, *rest = super().get_source(environment, template)
        return re.sub(r"(?m)^ +", " ", source), *rest  # type: ignore[return-value]


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Flat: Jinja's own chain of them is slow to copy, and every include copies it."""
        return {**self.globals, **(d or {})}


@cache
def _environment() -> Environment:
    environment = _Environment(
        loader=_Compact(settings.TEMPLATE_FOLDER),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.globals |= {
        name: getattr(components, name) for name in ("dice", "hearts", "icon", "magic", "pool")
    }
    environment.globals |= {
        "url": _url,
        "django": _django,
        "part": _part,
        "squares": lambda *given: _django("components/squares.html", **components.squares(*given)),
    }
    environment.filters |= {
        "as_json": components.as_json,
        "checksum": lambda data: crc32(json.encode(data)),  # for an id that stays with its thing through a redraw
        "tinted": components.tinted,
        "label": components.register.filters["label"],
    }
    environment.filters |= {"capfirst": capfirst, "pluralize": pluralize}
    return environment


@register.simple_tag(name="jinja")
def draw(name: str, **context: object) -> SafeString:
    return SafeString(_environment().get_template(name).render(context))
