"""Drawing typed data as HTML."""

from threading import Lock
from typing import ClassVar

from cachetools import LRUCache, cached
from django import template
from django.utils.safestring import SafeString
from msgspec import Struct, json, structs

register = template.Library()

REMEMBERED = 8_000_000  # characters of HTML, in each process


def _draw(name: str, data: dict[str, object]) -> SafeString:
    # The site has one language, and localising every number would be a sixth of the work.
    return template.Engine.get_default().get_template(name).render(template.Context(data, use_l10n=False))


class Panel(Struct, frozen=True):
    """All that one viewer may see of one part of a page. Its template is given its fields, and nothing else."""

    template: ClassVar[str]

    def template_path(self) -> str:
        return self.template

    def as_html(self) -> SafeString:
        return _draw(self.template_path(), structs.asdict(self))


def _as_key(name: str, **data: object) -> bytes:
    return json.encode((name, data), enc_hook=str.__str__)  # a template's literals are SafeStrings


@register.simple_tag
@cached(LRUCache(REMEMBERED, getsizeof=len), key=_as_key, lock=Lock())
def part(name: str, **data: object) -> SafeString:
    """Like `{% include ... only %}`, but remembered by its data, which must be plain: no rows, and no forms.

    It is for what most moves leave as it was, such as a fighter's card.
    """
    return _draw(name, data)
