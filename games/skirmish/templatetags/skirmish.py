"""Holds Skirmish's components, for a template that has `{% load skirmish %}`."""

from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.game import Json
from rules.looks import Look
from rules.skirmish import SKIRMISH
from rules.skirmish.battle.grid import marked
from rules.skirmish.content.entries import FOE_START, PARTY_START, WALL, Map
from rules.skirmish.content_rules import card_of
from rules.skirmish.sheets.looks import thing_of
from rules.skirmish.sheets.sheet import POOLS, Known, Sheet
from ui.cards import card_context
from ui.components import REMEMBERED, gauge, meter

register = template.Library()


@register.simple_tag
@lru_cache(REMEMBERED)
def pool(name: str, now: int, most: int) -> SafeString:
    drawing = format_html('<small class="{}">{}</small>{}', name, name.upper(), meter(name, now, most))
    return gauge(name.upper(), drawing, now, most)


@register.inclusion_tag("skirmish/components/pools.html")
def pools(sheet: Sheet, condition: Json | None = None) -> dict[str, Any]:
    return {"pools": [(name, sheet.current(name, condition or {}), sheet.most(name)) for name in POOLS]}


@register.inclusion_tag("skirmish/components/squares.html")
def squares(map: Map, picture: str = "", starts: bool = False) -> dict[str, Any]:
    """Draws what goes inside a map's SVG, one unit to a square."""

    def path(mark: str) -> str:
        return "".join(f"M{x} {y}h1v1h-1z" for x, y in marked(map.rows, mark))

    across, down = len(map.rows[0]), len(map.rows)
    return {
        "across": across,
        "down": down,
        "picture": picture,
        "lines": "".join(
            [*(f"M{x} 0v{down}" for x in range(across + 1)), *(f"M0 {y}h{across}" for y in range(down + 1))]
        ),
        "walls": path(WALL),
        "starts": {"party": path(PARTY_START), "foes": path(FOE_START)} if starts else {},
    }


@register.inclusion_tag("components/card.html")
def trait_card(known: Known) -> dict[str, Any]:
    """Draws a Trait's card, at the rank that a sheet has it."""
    return card_context(
        SKIRMISH, known.trait.name, card_of(known.trait, known), known.look or Look(thing_of(known.trait))
    )
