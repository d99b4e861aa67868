"""These tags draw figures, things and scenery. Every template has them, without a load."""

from functools import lru_cache
from pathlib import PurePosixPath

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.looks import PLAIN_CREATURE, Look
from ui.art.catalogue import PLAIN_SCENERY, drawings, home_of
from ui.art.costumes import colours_of
from ui.components import REMEMBERED

register = template.Library()


def costume_of(look: Look) -> dict[str, str]:
    """Returns what is changed in a figure, as the query of its address."""
    changes = colours_of(look)
    if look.weapon:
        changes["weapon"] = look.weapon
    if look.has_shield:
        changes["shield"] = "yes"
    return changes


def drawing_url(look: Look) -> str:
    """Returns the address of a look's drawing, even if it has a picture. A key with no file gets a plain one."""
    figures = drawings("figures")
    if look.figure in figures and (costume := costume_of(look)):
        return reverse("costume", args=[look.figure], query=costume)
    return (figures.get(look.figure) or drawings("things").get(look.figure) or figures[PLAIN_CREATURE]).url


@register.filter
def look_url(look: Look) -> str:
    if look.picture:
        path = PurePosixPath(look.picture)
        return reverse(
            "picture", args=[path.parent.name, path.stem], query={"figure": look.figure, **costume_of(look)}
        )
    return drawing_url(look)


@register.simple_tag
@lru_cache(REMEMBERED)
def figure(look: Look | str, lazy: bool = False) -> SafeString:
    """Draws a look, or the figure or thing of a key. It is square, and the name beside it is its text."""
    look = Look(look) if isinstance(look, str) else look
    return format_html(
        '<img class="{}" src="{}" alt="" width="128" height="128" loading="{}">',
        "figure uploaded" if look.picture else "figure",
        look_url(look),
        "lazy" if lazy else "eager",
    )


@register.filter
@lru_cache(REMEMBERED)
def scenery_url(key: str) -> str:
    sceneries = drawings("scenery")
    return sceneries.get(key, sceneries[PLAIN_SCENERY]).url


@register.simple_block_tag
def tableau(content: str, scenery: Look | str, classes: str = "", element: str = "div") -> SafeString:
    """Stands the figures that it encloses in a scenery, or in a look's home. A page sizes it by its classes."""
    return format_html(
        '<{element} class="tableau {classes}">'
        '<img class="scenery" src="{url}" alt="" width="1600" height="900" loading="lazy">{content}</{element}>',
        element=element,
        classes=classes,
        url=scenery_url(home_of(scenery.figure) if isinstance(scenery, Look) else scenery),
        content=content,
    )
