"""These tags and filters draw the shared components. Every template has them, without a load."""

import html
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
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules import words
from rules.dice import successes_on
from rules.shown import Aim
from rules.sums import Budget
from rules.words import one_stop

register = template.Library()
register.filter("signed", words.signed)
register.filter("label", words.label)
register.filter(stringfilter(one_stop))

REMEMBERED = 1024  # of each small drawing that a battle repeats at every move


@register.simple_tag
@lru_cache(REMEMBERED)
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon icon-{0}" aria-hidden="true"><use href="{1}#{0}"/></svg>', name, static("icons.svg")
    )


@register.simple_tag(takes_context=True)
def form_tokens(context: template.Context) -> SafeString:
    """Draws what every form that is posted needs: the CSRF token, and the key by which it counts once."""
    hidden = '<input type="hidden" name="{}" value="{}">'
    # A form that comes back with an error is still the same form, with the same draft.
    key = context["request"].POST.get("key") or secrets.token_hex(12)
    tokens = {"csrfmiddlewaretoken": context["csrf_token"], "key": key}
    return format_html_join("", hidden, tokens.items())


@register.simple_tag(takes_context=True)
def typed_text(context: template.Context) -> str:
    """Returns the words typed into a form whose page has gone."""
    request = context["request"]
    if not request.resolver_match:  # so nothing has checked that it came from this site
        return ""
    tokens = ("csrfmiddlewaretoken", "key", "drawn")
    sent = [text for name, text in request.POST.items() if name not in tokens and "password" not in name]
    return "\n\n".join(text for text in sent if " " in text.strip())


@register.simple_tag
def money(amount: int, icon_name: str, unit: str) -> SafeString:
    return format_html(
        '<span class="rupees">{}{}<span class="unseen"> {}</span></span>', icon(icon_name), f"{amount:,}", unit
    )


def meter(kind: str, now: int, most: int) -> SafeString:
    """Draws a bar that is partly full. `kind` is its class in the style sheet."""
    return format_html(
        '<svg class="meter {}" aria-hidden="true"><rect width="{}%" height="100%"/></svg>',
        kind,
        round(100 * now / most) if most else 0,
    )


def gauge(name: str, drawing: SafeString, now: int, most: int) -> SafeString:
    """Puts the numbers beside a drawing of how much is left."""
    return format_html(
        '<span class="gauge" role="img" aria-label="{now} of {most} {name}">{drawing}<b>{now}/{most}</b></span>',
        name=name,
        drawing=drawing,
        now=now,
        most=most,
    )


@register.simple_tag
def dice(faces: Iterable[int], counts_successes: bool = True) -> SafeString:
    lit = " ".join([f'<i class="s{successes_on(face) if counts_successes else 0}">{face:d}</i>' for face in faces])
    return SafeString(f'<span class="dice">{lit}</span>')


@register.simple_tag
def when(moment: datetime) -> SafeString:
    """Shows a moment in the reader's zone. A visitor has none on record, so their browser rewrites it."""
    text = str(date(timezone.localtime(moment), "D j M Y, H:i T"))
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), text)


@register.simple_tag
def aim_buttons(aims: Iterable[Aim]) -> SafeString:
    """Draws a button for each aim.

    A turn has dozens, which a template's loop, or `format_html`, takes several times as long to draw.
    """
    button = (
        '<button type="submit" class="aim" id="aim-{}" name="command" value="{}" data-fighters="{}">'
        "<b>{}</b> <small>{}</small></button>"
    )
    rows = []
    for aim in aims:
        command = as_json(aim.command)
        # The id stays with its command through a redraw, and so does the focus.
        texts = map(html.escape, (command, " ".join(aim.fighters), aim.label, aim.hint))
        rows.append(button.format(crc32(command.encode()), *texts))
    return SafeString("\n".join(rows))


@register.filter
def numeral(name: str) -> str:
    """Returns the number that tells a fighter from its namesakes, or a blank."""
    return name.removeprefix(words.unnumbered(name)).strip()


@register.filter
def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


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
