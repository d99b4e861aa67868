"""This module draws typed data as HTML or as plain text."""

from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from typing import ClassVar

from cachetools import LRUCache, cached
from django import template
from django.utils.safestring import SafeString
from msgspec import Struct, json, structs

register = template.Library()

REMEMBERED = 5_000_000  # characters of HTML, in each process


def draw(name: str, data: dict[str, object]) -> SafeString:
    # The site has one language, and localising every number would be a sixth of the work.
    return template.Engine.get_default().get_template(name).render(template.Context(data, use_l10n=False))


class Panel(Struct, frozen=True):
    """Holds all that one viewer may see of one part of a page.

    Its template is given its fields, and nothing else.
    """

    template: ClassVar[str]

    def template_path(self) -> str:
        return self.template

    def as_html(self) -> SafeString:
        return draw(self.template_path(), structs.asdict(self))

    def as_text(self) -> str:
        """Returns rows of plain text that say what the page shows. A panel that is only controls has none."""
        return ""


def _as_key(drawing: Callable[..., SafeString], /, *given: object, **named: object) -> bytes:
    data = json.encode((drawing.__qualname__, given, named), enc_hook=str.__str__)  # a literal is a SafeString
    return sha256(data).digest()  # the data can be larger than its drawing


@cached(LRUCache(REMEMBERED, getsizeof=len), key=_as_key, lock=Lock())
def remembered(drawing: Callable[..., SafeString], /, *given: object, **named: object) -> SafeString:
    """Calls a function that draws, unless it has lately drawn equal data. Rows and forms are no such data."""
    return drawing(*given, **named)


@register.simple_tag
def part(name: str, **data: object) -> SafeString:
    """Includes a template like `{% include ... only %}`, but `remembered`. It is for what seldom changes."""
    return remembered(draw, name, data)
