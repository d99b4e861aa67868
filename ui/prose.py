"""This module draws what users write, with a little Markdown: bold, italics, lists and links.

Most of it was typed with no thought of Markdown. So each rule is narrower than the standard's, and whatever is not
plainly meant as formatting is shown as it was typed.
"""

import re
from collections.abc import Sequence
from unicodedata import east_asian_width

import nh3
from django import template
from django.template.defaultfilters import linebreaksbr
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ui.panels import remembered

register = template.Library()

# Marks are what takes time to draw. A text may have this many, and one more for every so many characters.
FREE_MARKS, CHARACTERS_FOR_A_MARK = 100, 50

_ITEM = re.compile(r"(?:[-*•]|(?P<number>[1-9][0-9]{0,2})[.)])[ \t]+(?P<words>\S.*)(?<! \*)$")  # not "* sighs *"
_WORD_AHEAD = re.compile(r"[*_]{1,3}[^\w*\n]{0,8}[^\W_]")
_BEFORE_A_WORD = "([{\"'“‘„«‹¿¡—–…/*_"
_IN_AN_ADDRESS = r"[-\w.~:/?#@!$&'*+,;=%|]"
_REST_OF_ADDRESS = rf"(?:{_IN_AN_ADDRESS}|\({_IN_AN_ADDRESS}*\))*"  # its brackets come in pairs
_START_OF_ADDRESS = r"(?<![a-z0-9@])(?:https?://|www\.)(?=[^\W_])"
_ADDRESS = re.compile(_START_OF_ADDRESS + _REST_OF_ADDRESS, re.IGNORECASE)
_PLAIN_SITE = r"https?://[-a-z0-9_.:@]+[/?#)]"  # a host in another script is slow to encode
_LINK = re.compile(rf"\[(?P<words>[^\[\]\n]+)\]\((?={_PLAIN_SITE}|/){_REST_OF_ADDRESS}\)", re.IGNORECASE)
_ALLOWED_ADDRESS = re.compile(r"https?://[^/]|/(?![/\\])", re.IGNORECASE)
_HOST = re.compile(r"https?://(?P<user>[^/?#]*@)?(?P<host>[^/?#]*)", re.IGNORECASE)
_CUT_OFF = re.compile(rf"(?:\({_IN_AN_ADDRESS}*)?…")
_MARK = re.compile(rf"\*{{1,2}}|_{{1,2}}|[\[\]]|\r\n?|\n|{_START_OF_ADDRESS}", re.IGNORECASE)


def _item(state: StateBlock, line: int) -> re.Match[str] | None:
    return _ITEM.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])


def _list(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Reads two or more items of a line each. One alone, such as "- yes", is a sentence."""
    items: dict[int, re.Match[str]] = {}
    line = first
    while line < end and (item := _item(state, line)):
        if items and bool(item["number"]) != bool(items[first]["number"]):
            break
        items[line] = item
        line = state.skipEmptyLines(line + 1)
    if len(items) < 2:
        return False
    if silent:
        return True
    tag = "ol" if items[first]["number"] else "ul"
    state.push("list_open", tag, 1)
    for at, item in items.items():
        opening = state.push("list_item_open", "li", 1)
        if item["number"]:
            opening.attrSet("value", item["number"])  # Markdown would renumber "3. 2. 1."
        if state.sCount[at] > state.sCount[first] + 1:
            opening.attrSet("class", "inner")
        state.push("inline", "", 0).content = item["words"]
        state.push("list_item_close", "li", -1)
    state.push("list_close", tag, -1)
    state.line = line
    return True


def _is_unspaced(letter: str) -> bool:
    """Says whether a letter is of a script, such as Japanese, that puts no spaces between its words."""
    return east_asian_width(letter) in ("W", "F")


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Takes stars and underscores only around whole words, which leaves sums, names and faces alone."""
    start, known = state.pos, len(state.delimiters)
    if not rules_inline.emphasis.tokenize(state, silent):
        return False
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos : state.pos + 1] or " "
    starts_a_word = before.isspace() or before in _BEFORE_A_WORD or _is_unspaced(before)
    ends_a_word = not before.isspace() and (not after.isalnum() or _is_unspaced(after))
    for mark in state.delimiters[known:]:
        mark.open = starts_a_word and bool(_WORD_AHEAD.match(state.src, start))
        mark.close = ends_a_word and mark.length <= 3 and (mark.close or not mark.open)
    return True


def _name_the_host(state: StateInline, address: str, *, is_shown: bool) -> None:
    """Says where a link to another site leads, unless it shows that already. "a.org@b.org" only seems to."""
    if (found := _HOST.match(address)) and (found["user"] or not is_shown):
        state.push("host", "", 0).info = found["host"]


def _host(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    # Isolated, or a link's words could turn it back to front.
    return format_html(" <bdi>({})</bdi>", tokens[index].info)


def _link(state: StateInline, silent: bool) -> bool:
    """Takes [words](address), unless the words are blank."""
    found = _LINK.match(state.src, state.pos, state.posMax)
    if not found or not found["words"].strip():
        return False
    known = len(state.tokens)
    if not rules_inline.link(state, silent):
        return False
    if not silent:
        address = next(str(token.attrs["href"]) for token in state.tokens[known:] if token.type == "link_open")
        _name_the_host(state, address, is_shown=found["words"] == address)
    return True


def _bare_address(state: StateInline, silent: bool) -> bool:
    """Links an address, unless it is in a link's words or has been cut short with "…"."""
    found = _ADDRESS.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    typed = found[0].rstrip(".,:;!?'*_")  # these belong to the sentence
    if not silent and (state.linkLevel or _CUT_OFF.match(state.src, found.end())):
        state.pending += typed
    elif not silent:
        address = f"https://{typed}" if typed.lower().startswith("www.") else typed
        state.push("link_open", "a", 1).attrSet("href", address)
        state.push("text", "", 0).content = typed
        state.push("link_close", "a", -1)
        _name_the_host(state, address, is_shown=True)
    state.pos += len(typed)
    return True


class _Markdown(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("zero", {"breaks": True})
        self.block.ruler.at("list", _list, {"alt": ["paragraph"]})
        self.inline.ruler.at("emphasis", _emphasis)
        self.inline.ruler.at("link", _link)
        self.inline.ruler.at("autolink", _bare_address)
        self.inline.terminator_re = re.compile(rf"[\n*_\[\]]|{_START_OF_ADDRESS}", re.IGNORECASE)
        self.add_render_rule("host", _host)
        self.enable(["list", "newline", "emphasis", "link", "autolink"])

    def validateLink(self, url: str) -> bool:
        return bool(_ALLOWED_ADDRESS.match(url))


_MARKDOWN = _Markdown()
_MARKDOWN.render("*a*")  # it gathers its rules at their first use, which two threads must not share
_CLEANER = nh3.Cleaner(
    tags={"p", "br", "strong", "em", "ul", "ol", "li", "a", "bdi"},
    attributes={"*": set(), "a": {"href"}, "li": {"value"}},
    allowed_classes={"li": {"inner"}},
    url_schemes={"http", "https"},
    link_rel="nofollow noopener noreferrer",
    # A link must not take its reader from the table, and each paragraph runs the way that its script does.
    set_tag_attribute_values={"a": {"target": "_blank"}} | {tag: {"dir": "auto"} for tag in ("p", "ul", "ol")},
)


def _has_too_many_marks(text: str) -> bool:
    return len(_MARK.findall(text)) > FREE_MARKS + len(text) // CHARACTERS_FOR_A_MARK


def _drawn(text: str) -> SafeString:
    if _has_too_many_marks(text):
        html = f'<p dir="auto">{linebreaksbr(escape(text.strip()))}</p>'
    else:
        html = _CLEANER.clean(_MARKDOWN.render(text)).strip()
    return SafeString(f'<div class="prose">{html}</div>')


@register.filter
def prose(text: str) -> SafeString:
    """Draws a user's text as a block of paragraphs and lists, so it cannot go inside a <p>."""
    text = str(text)
    return remembered(_drawn, text) if text.strip() else SafeString("")


@register.filter
def excerpt(text: str, length: int) -> str:
    """Returns how a user's text begins, as one plain line. Cutting the text itself could leave half a link."""
    if _has_too_many_marks(text := str(text)):
        return Truncator(" ".join(text.split())).chars(length)
    words = []
    for block in _MARKDOWN.parse(text):
        if block.type == "list_item_open":
            words.append(f"{block.attrs['value']}." if "value" in block.attrs else "–")
        parts = [" " if part.tag == "br" else part.content for part in block.children or []]
        words += "".join(parts).split()
    return Truncator(" ".join(words)).chars(length)
