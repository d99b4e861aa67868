"""Users' text takes a little Markdown, and otherwise stays as it was typed."""

import re
from html import unescape
from time import process_time

import pytest
from django.utils.html import strip_tags

from ui import prose as module
from ui.fields import ProseField
from ui.prose import excerpt, prose


def drawn(text):
    """The HTML, without what every paragraph and link has."""
    return re.sub(r'</?div[^>]*>| (dir|rel|target)="[^"]*"|\n', "", prose(text))


@pytest.mark.parametrize(
    "text",
    [
        *["2*3*4", "2 * 3 * 4", "(1+2)*3*(4)", "a_b_c", "f*** this s***", "*you're", "5* inn", "____ and ____"],
        *["<3", ">:(", "> quoted", "*_*", "*-* wow *-*", "-_- ^_^ >_<", r"¯\_(ツ)_/¯ or ¯\_(ツ)_/¯", r"\o/ C:\*"],
        *["#1 fan", "# 1", "Title\n===", "Title\n---", "***", "* * *\n* * *", "`code`", "```\ncode\n```", "~~a~~"],
        *["- yes", "1. Go", "1986. A good year\n1987. A bad one", "+ 2 Power\n+ 1 Speed", "* sighs *\n* waves *"],
        *["&amp; &#60; &copy;", "<b>x</b>", "<script>alert(1)</script>", "<img src=x onerror=y>", "<!-- a -->"],
        *["[OOC]", "[a]: b", "[a]: /b\n\n[a]", "[a](b)", "[a]()", "[](/a)", '[a](/b "c")', "[OOC](/me waves)"],
        *["[a](javascript:alert(1))", "[a](data:text/html,b)", "[a](mailto:b@c.org)", "ftp://example.org"],
        *["[a](//example.org)", r"[a](/\example.org)", "[a](/&#47;example.org)", "awww.so cute", "and/or /rules/"],
        *["    indented\n\n\tand again", "one\\\ntwo", "שלום, עולם!", "مرحبا (١٢)"],
    ],
)
def test_what_is_not_plainly_formatting_is_shown_as_typed(text):
    assert set(re.findall(r"<(\w+)", prose(text))) <= {"div", "p", "br"}
    assert unescape(strip_tags(prose(text))).split() == text.split()


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*sigh*", "<p><em>sigh</em></p>"),
        ("**Run!** (_now_)", "<p><strong>Run!</strong> (<em>now</em>)</p>"),
        ("*a **+2** b*", "<p><em>a <strong>+2</strong> b</em></p>"),
        ("これは**大事**だ", "<p>これは<strong>大事</strong>だ</p>"),
        ("one\ntwo\n\nthree", "<p>one<br>two</p><p>three</p>"),
        ("Take:\n- a\n  - *b*\nGo", '<p>Take:</p><ul><li>a</li><li class="inner"><em>b</em></li></ul><p>Go</p>'),
        ("3. a\n\n2. b", '<ol><li value="3">a</li><li value="2">b</li></ol>'),
        ("[the *rules*](/rules/)", '<p><a href="/rules/">the <em>rules</em></a></p>'),
        ("![a](https://a.org/b.png)", '<p>!<a href="https://a.org/b.png">a</a> <bdi>(a.org)</bdi></p>'),
        ("(http://a.org/_b_/c_(d)).", '<p>(<a href="http://a.org/_b_/c_(d)">http://a.org/_b_/c_(d)</a>).</p>'),
        ("**www.a.org**", '<p><strong><a href="https://www.a.org">www.a.org</a></strong></p>'),
        (" \n", ""),
    ],
)
def test_bold_italics_lists_and_links_are_drawn(text, html):
    assert drawn(text) == html


def test_a_link_opens_beside_the_page():
    assert 'target="_blank" rel="nofollow noopener noreferrer"' in prose("[a](/b)")


@pytest.mark.parametrize(
    "text",
    [
        *["[a.org/login](https://b.example)", "[https://a.org](https://b.example/a.org)"],
        *["[ht\u200btps://a.org](HTTP://b.example?a)", "[a\u202e](https://b.example)"],
        *["[a](https://a.org@b.example)", "https://a.org@b.example", "www.a.org:x@b.example/@a.org"],
    ],
)
def test_a_link_that_does_not_plainly_show_its_host_is_followed_by_it(text):
    assert re.fullmatch(r"<p><a [^<]+</a> <bdi>\(b.example\)</bdi></p>", drawn(text))


def test_a_link_that_is_its_own_address_says_it_once():
    assert drawn("[https://a.org](https://a.org)") == '<p><a href="https://a.org">https://a.org</a></p>'


def test_a_host_in_another_script_is_shown_as_typed():
    assert strip_tags(drawn("[a](https://例え.example)")) == "[a](https://例え.example)"


@pytest.mark.parametrize("text", ["See https://www.a.org/b_(c)/d now", "See [it](https://a.org/b) now"])
def test_an_address_that_was_cut_short_is_no_link(text):
    for length in range(1, text.index(" now")):
        assert "<a" not in prose(f"{text[:length]}…")


@pytest.mark.parametrize("unit", ["*a* ", "_a_ ", "[a](/b) ", "www.a.org ", "- a\n", "- a\r"])
def test_a_text_with_too_many_marks_is_shown_as_typed(unit):
    assert re.search("<(em|a|li)", prose(unit * 50))
    text = f"<b>\n{unit * 200}"
    assert set(re.findall(r"<(\w+)", prose(text))) == {"div", "p", "br"}
    assert unescape(strip_tags(prose(text).replace("<br>", " "))).split() == text.split()
    assert excerpt(text, 5000).split() == text.split()


def test_a_longer_text_may_have_more_marks():
    assert prose(f"**Rain.** {'It rains. ' * 12}" * 80).count("<strong>") == 80


def test_a_text_is_drawn_once(monkeypatch):
    first = prose("*Once* is enough.")
    monkeypatch.setattr(module, "_MARKDOWN", None)
    assert prose("*Once* is enough.") == first


def test_each_paragraph_runs_the_way_that_its_script_does():
    assert prose("שלום\n\nHello").count('<p dir="auto">') == 2


def test_an_excerpt_is_cut_after_the_formatting_is_taken_out():
    story = "**Help!**\nBring:\n1. [rope](https://example.org/a/long/address)\n2. a <lantern> and a friend"
    assert excerpt(story, 37) == "Help! Bring: 1. rope 2. a <lantern> …"


@pytest.mark.once
@pytest.mark.parametrize("unit", ["[", "*a ", "*_", "[a](/", "[a](/b) ", "http://a(", "- a\n1. b\n", "- a\n", " "])
def test_the_cost_keeps_in_step_with_the_length(unit):
    def cost(length):
        start = process_time()
        prose(f"- {unit * (length // len(unit))}!")
        return process_time() - start

    assert cost(20_000) < 30 * cost(2_000) + 0.05


def test_a_field_says_what_can_be_typed_unless_it_is_plain():
    assert ProseField(help_text="Why.").help_text.startswith("Why. You can use **bold**")
    assert ProseField(help_text="Why.", is_formatted=False).help_text == "Why."
