"""The shared components. Every template has them, without a load."""

import re
import secrets
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import Any
from zlib import crc32

import msgspec
from django import template
from django.template.defaultfilters import date, stringfilter
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from accounts import links
from characters.models import Character
from rules import words
from rules.cards import Content
from rules.dice import successes_on
from rules.game import Json
from rules.shown import Aim
from rules.skirmish.battle.grid import marked
from rules.skirmish.content.entries import FOE_START, PARTY_START, WALL, Map
from rules.skirmish.sheets.sheet import POOLS, Known
from rules.skirmish.sheets.sheet import Sheet as SkirmishSheet
from rules.skirmish.text import describe as skirmish_words
from rules.sums import Budget
from rules.words import one_stop, sentence
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Entry
from rules.zurpg.language import terms
from rules.zurpg.projection.dm_notes import for_players
from rules.zurpg.sheets.sheet import Sheet
from rules.zurpg.text.describe import describe, describe_kind

register = template.Library()
register.filter("signed", words.signed)
register.filter("label", terms.label)

MOST_HEARTS_DRAWN = 20
REMEMBERED = 1024  # of each small drawing that a battle repeats at every move
_EMBLEMS = {"physical": "weapon", "mental": "spirit", "item": "consumable", "weakness": "fire"}
_EMBLEMS |= {"enemy": "mask", "hero": "person", "map": "pin"}
_ROLLED = re.compile(r"\b(Power|Courage|Wisdom)\b")
_EFFECTS = {str(escape(status.name)): key for key, status in COMMON.items()}
_EFFECT = re.compile(rf"\b(?:{'|'.join(map(re.escape, _EFFECTS))})\b")


@register.simple_tag
@lru_cache(REMEMBERED)
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon icon-{0}" aria-hidden="true"><use href="{1}#{0}"/></svg>', name, static("icons.svg")
    )


@register.simple_tag(takes_context=True)
def site_address(context: template.Context) -> str:
    return links.site_address(context["request"])


@register.simple_tag(takes_context=True)
def form_tokens(context: template.Context) -> SafeString:
    """What every form that is posted needs: the CSRF token, and the key by which it counts once."""
    hidden = '<input type="hidden" name="{}" value="{}">'
    # A form that comes back with an error is still the same form, with the same draft.
    key = context["request"].POST.get("key") or secrets.token_hex(12)
    tokens = {"csrfmiddlewaretoken": context["csrf_token"], "key": key}
    return format_html_join("", hidden, tokens.items())


@register.simple_tag(takes_context=True)
def typed_text(context: template.Context) -> str:
    """The words of a form whose page has gone."""
    request = context["request"]
    if not request.resolver_match:  # so nothing has checked that it came from this site
        return ""
    tokens = ("csrfmiddlewaretoken", "key", "drawn")
    sent = [text for name, text in request.POST.items() if name not in tokens and "password" not in name]
    return "\n\n".join(text for text in sent if " " in text.strip())


@register.simple_tag
def rupees(amount: int) -> SafeString:
    return format_html(
        '<span class="rupees">{}{}<span class="unseen"> Rupees</span></span>', icon("rupee"), f"{amount:,}"
    )


def _meter(kind: str, now: int, most: int) -> SafeString:
    return format_html(
        '<svg class="meter {}" aria-hidden="true"><rect width="{}%" height="100%"/></svg>',
        kind,
        round(100 * now / most) if most else 0,
    )


def _gauge(name: str, drawing: SafeString, now: int, most: int) -> SafeString:
    return format_html(
        '<span class="gauge" role="img" aria-label="{now} of {most} {name}">{drawing}<b>{now}/{most}</b></span>',
        name=name,
        drawing=drawing,
        now=now,
        most=most,
    )


@register.simple_tag
@lru_cache(REMEMBERED)
def hearts(now: int, most: int) -> SafeString:
    if most > MOST_HEARTS_DRAWN:
        return _gauge("Hearts", icon("heart") + _meter("hearts", now, most), now, most)
    row = mark_safe("<i></i>" * now + '<i class="lost"></i>' * (most - now))
    return _gauge("Hearts", format_html('<span class="heart-row">{}</span>', row), now, most)


@register.simple_tag
@lru_cache(REMEMBERED)
def magic(now: int, most: int) -> SafeString:
    return _gauge("Magic", icon("magic") + _meter("magic", now, most), now, most)


@register.simple_tag
def dice(faces: Iterable[int], counts_successes: bool = True) -> SafeString:
    lit = " ".join([f'<i class="s{successes_on(face) if counts_successes else 0}">{face:d}</i>' for face in faces])
    return SafeString(f'<span class="dice">{lit}</span>')


@register.simple_tag
def affinity(name: str) -> SafeString:
    return format_html('<span class="chip {}">{}{}</span>', name, icon(name), terms.label(name))


@register.simple_tag
def when(moment: datetime) -> SafeString:
    """In the reader's zone. A visitor has none on record, so their browser rewrites it."""
    text = str(date(timezone.localtime(moment), "D j M Y, H:i T"))
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), text)


@register.filter
def tinted(text: object) -> SafeString:
    """Rules text, with Power, Courage and Wisdom in their colours."""
    return _tinted(str(text))


@lru_cache(REMEMBERED)
def _tinted(text: str) -> SafeString:
    return mark_safe(_ROLLED.sub(lambda m: f'<b class="{m[0].lower()}">{m[0]}</b>', escape(text)))


@register.filter
def linked(text: object) -> SafeString:
    """Tinted, and with each effect's name leading to its rule."""
    link = '<a href="{}#effect-{}" target="_blank">{}</a>'
    return mark_safe(
        _EFFECT.sub(lambda m: format_html(link, reverse("rules"), _EFFECTS[m[0]], m[0]), tinted(text))
    )


register.filter(stringfilter(one_stop))


@register.simple_tag
def aim_buttons(aims: Iterable[Aim]) -> SafeString:
    """A turn has dozens, which a template's loop takes three times as long to draw."""
    button = (
        '<button type="submit" class="aim" id="aim-{}" name="command" value="{}" data-fighters="{}">'
        "<b>{}</b> <small>{}</small></button>"
    )
    rows = []
    for aim in aims:
        command = as_json(aim.command)
        # The id stays with its command through a redraw, and so does the focus.
        rows.append((crc32(command.encode()), command, " ".join(aim.fighters), aim.label, aim.hint))
    return format_html_join("\n", button, rows)


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@register.inclusion_tag("components/card.html", takes_context=True)
def card(
    context: template.Context,
    entry: Content,
    copies: int = 1,
    equipped: bool = False,
    link: str = "",
    known: Known | None = None,
    whole: bool = False,
) -> dict[str, Any]:
    """`known` is a Trait's rank on a sheet. What it tells the DM is left out for players, unless it is `whole`."""
    looks: dict[str, str]
    if isinstance(entry, Entry):
        if not (whole or getattr(context.get("user"), "is_dm", False)):
            entry = for_players(entry)
        words = {
            "kind": describe_kind(entry),
            "rules": [(rule.title and sentence(rule.title), linked(rule.text)) for rule in describe(entry)],
        }
        looks = {"tint": entry.affinity or "", "emblem": entry.affinity or entry.kind}
    else:
        rules = [
            (rule.title and sentence(rule.title), rule.text) for rule in skirmish_words.describe(entry, known)
        ]
        words = {"kind": skirmish_words.describe_kind(entry, known), "rules": rules}
        tint = getattr(entry, "type", "")
        looks = {"tint": tint, "emblem": _EMBLEMS[tint or entry.kind]}
    return {"entry": entry, "copies": copies, "equipped": equipped, "link": link, **words, **looks}


@register.simple_tag
@lru_cache(REMEMBERED)
def pool(name: str, now: int, most: int) -> SafeString:
    drawing = format_html('<small class="{}">{}</small>{}', name, name.upper(), _meter(name, now, most))
    return _gauge(name.upper(), drawing, now, most)


@register.inclusion_tag("components/squares.html")
def squares(map: Map, picture: str = "", starts: bool = False) -> dict[str, Any]:
    """What goes inside a map's SVG, one unit to a square."""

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


@register.inclusion_tag("components/pools.html")
def pools(sheet: SkirmishSheet, condition: Json | None = None) -> dict[str, Any]:
    return {"pools": [(name, sheet.current(name, condition or {}), sheet.most(name)) for name in POOLS]}


@register.filter
def rules_text(entry: Entry) -> str:
    return " ".join(rule.text for rule in describe(for_players(entry)))


@register.inclusion_tag("components/vitals.html")
def vitals(character: Character, sheet: Sheet | None = None) -> dict[str, Any]:
    sheet = sheet or character.sheet
    return {
        **sheet.condition(character.condition),
        "max_hearts": sheet.most("hearts", character.condition),
        "max_magic": sheet.most("magic", character.condition),
    }


@register.inclusion_tag("components/numbers.html")
def numbers(sheet: Sheet) -> dict[str, Any]:
    rows = []
    for stat in terms.STATS:
        total, base = sheet.sum(stat), sheet.stats.get(stat, 0)
        if stat.endswith("regen") and not total.total:
            continue
        row: dict[str, object] = {
            "stat": stat,
            "value": total.total,
            "sources": total.parts[1:],
            "base": base,
        }
        if stat in terms.BOUGHT:
            row |= {"value": base, "bonus": words.signed(total.total - base)}
        elif stat == "initiative":
            row |= {"value": sheet.initiative, "base": sheet.initiative_dice}
        rows.append(row)
    return {"rows": rows}


@register.inclusion_tag("components/budget.html")
def budget_bar(budget: Budget) -> dict[str, Any]:
    starts = [sum(part.amount for part in budget.spent[:n]) for n in range(len(budget.spent))]
    return {
        "budget": budget,
        "unit": budget.unit,
        "over": max(0, -budget.left),
        "width": max(budget.points, budget.used),
        "segments": [(start, part) for start, part in zip(starts, budget.spent, strict=True) if part.amount > 0],
    }
