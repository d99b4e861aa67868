"""Holds Skirmish's components, for a template that has `{% load skirmish %}`."""

import re
from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.skirmish.battles.tokens import tokens_of
from rules.game import Json
from rules.looks import Look
from rules.skirmish import SKIRMISH
from rules.skirmish.battle.grid import marked
from rules.skirmish.content.entries import WALL, Map
from rules.skirmish.content_rules import card_of
from rules.skirmish.sheets.looks import thing_of
from rules.skirmish.sheets.sheet import POOLS, Known, Sheet
from ui.cards import card_context
from ui.components import REMEMBERED, gauge, meter
from ui.panels import draw, remembered

register = template.Library()
register.filter("tokens", tokens_of)


@register.simple_tag
@lru_cache(REMEMBERED)
def pool(name: str, now: int, most: int) -> SafeString:
    drawing = format_html('<small class="{}">{}</small>{}', name, name.upper(), meter(name, now, most))
    return gauge(name.upper(), drawing, now, most)


@register.inclusion_tag("skirmish/components/pools.html")
def pools(sheet: Sheet, condition: Json | None = None) -> dict[str, Any]:
    return {"pools": [(name, sheet.current(name, condition or {}), sheet.most(name)) for name in POOLS]}


def _plan(rows: tuple[str, ...], scenery: str, picture: str) -> SafeString:
    across, down = len(rows[0]), len(rows)
    lines = [f"M{x} 0v{down}" for x in range(across + 1)] + [f"M0 {y}h{across}" for y in range(down + 1)]
    walls = [
        f"M{run.start()} {y}H{run.end()}v1H{run.start()}z"
        for y, row in enumerate(rows)
        for run in re.finditer(f"{WALL}+", row)
    ]
    plan = {"across": across, "down": down, "lines": "".join(lines), "walls": "".join(walls)}
    return draw(
        "skirmish/components/terrain.html",
        {"rows": " ".join(rows), "scenery": scenery, "picture": picture, **plan},
    )


@register.simple_tag
def terrain(map: Map, scenery: str = "", picture: str = "") -> SafeString:
    """Draws a map's rulers, floor and walls, to go in a `.map-frame` before the SVG of its tokens."""
    return remembered(_plan, map.rows, scenery, picture)


@register.filter
def discs(map: Map, mark: str) -> str:
    """Returns an SVG path with a disc on each square that has this mark."""
    return "".join(f"M{x}.15 {y}.5a.35 .35 0 1 1 0 .01z" for x, y in marked(map.rows, mark))


@register.inclusion_tag("components/card.html")
def trait_card(known: Known) -> dict[str, Any]:
    """Draws a Trait's card, at the rank that a sheet has it."""
    return card_context(
        SKIRMISH, known.trait.name, card_of(known.trait, known), known.look or Look(thing_of(known.trait))
    )
