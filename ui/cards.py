"""These tags draw cards and rules text from what a game's content rules say.

Every template has these, without a load.
"""

import re
from functools import cache, lru_cache
from typing import Any, Protocol, runtime_checkable

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from rules.cards import Card, Content
from rules.games import GAMES, game_of
from rules.looks import Look
from rules.words import sentence
from ui.components import REMEMBERED
from ui.panels import draw, remembered

register = template.Library()


@runtime_checkable
class Pictured(Protocol):
    """Is content with a look of its own, as a compendium entry is."""

    content: Content
    look: Look


def _marked(html: str, markup: dict[str, SafeString]) -> SafeString:
    """Returns the HTML with each of these whole words replaced by its markup."""
    if not markup:
        return mark_safe(html)
    words = re.compile(rf"\b(?:{'|'.join(re.escape(word) for word in markup)})\b")
    return mark_safe(words.sub(lambda found: markup[found[0]], html))


def _colours(*games: str) -> dict[str, SafeString]:
    words = [word for game in games for word in GAMES[game].content.coloured_words]
    return {word: format_html('<b class="{}">{}</b>', word.lower(), word) for word in words}


@cache
def _links(game: str) -> dict[str, SafeString]:
    link = '<a href="{}#{}" target="_blank">{}</a>'
    return {
        escape(word): format_html(link, reverse("rules"), anchor, word)
        for word, anchor in GAMES[game].content.explained_words().items()
    }


@lru_cache(REMEMBERED)
def _tinted(text: str) -> SafeString:
    return _marked(escape(text), _colours(*GAMES))


@register.filter
def tinted(text: object) -> SafeString:
    """Returns the text, with the words that any game gives a colour in their colours."""
    return _tinted(str(text))


@register.filter
@lru_cache(REMEMBERED)
def linked(text: str, game: str) -> SafeString:
    """Returns rules text in its game's colours, with each word that the guide explains leading there."""
    return _marked(_marked(escape(text), _colours(game)), _links(game))


def card_context(game: str, name: str, card: Card, look: Look) -> dict[str, Any]:
    """Returns what `components/card.html` needs."""
    rules = [(rule.title and sentence(rule.title), linked(rule.text, game)) for rule in card.rules]
    return {"name": name, "card": card, "rules": rules, "look": look}


def _draw_card(
    key: str, kind: str, content: Content, look: Look | None, *, for_dm: bool, **more: object
) -> SafeString:
    """Draws a card. The game and the kind are given because contents of two types may have equal data."""
    rules = GAMES[key].content
    shown = content if for_dm else rules.for_players(content)
    context = card_context(key, shown.name, rules.card(shown), look or rules.look(shown))
    return draw("components/card.html", context | more)


@register.simple_tag(takes_context=True)
def card(
    context: template.Context,
    thing: Pictured | Content,
    copies: int = 1,
    equipped: bool = False,
    link: str = "",
    whole: bool = False,
    look: Look | None = None,
) -> SafeString:
    """Draws the card of an entry, or of bare content, which has its game's drawing unless a `look` is given.

    What it tells the DM is left out for players, unless it is `whole`.
    """
    content, look = (thing.content, thing.look) if isinstance(thing, Pictured) else (thing, look)
    which = game_of(content).key, type(content).__name__
    for_dm = whole or getattr(context.get("user"), "is_dm", False)
    return remembered(
        _draw_card, *which, content, look, for_dm=for_dm, copies=copies, equipped=equipped, link=link
    )
