"""No test runs in Safari, so these read our styles and scripts for what Safari 16.0 lacks."""

import re

import pytest

from tests.server import ROOT

# What Safari gained later, and how to do without it.
STYLES = {
    r"light-dark\(": "write var(--day, A) var(--night, B)",
    r"[{;]\s*(?!background|box-shadow|border-color)[\w-]+:[^;{}]*color-mix\(": "mix only a mere tint",
    r"(?:rgb|hsl|oklch)\(from ": "write the colour out",
    r"(?:^|})\s*[^@{}\s][^{}]*{[^{}]*(?:;[^{}]*|&[^{}]*){": "do not nest rules",
    r"@media[^{]*[<>]": "write min-width or max-width",
    r"@(?:scope|property|starting-style)\b|:nth-[\w-]+\([^)]* of |:user-(?:in)?valid|\dr?lh\b": "do without it",
    r'{\s*content:[^;}]*" / "': "put a plain content before it",
    r"{(?![^}]*-webkit-[ub])[^{}]*(?:user-select|backdrop-filter):": "add its -webkit- twin",
}
SCRIPTS = {
    r"\.checkVisibility\(": "ask getClientRects().length",
    r"new FormData\([^(),]+,": "append the button's name and value",
    r"\(\?<[=!]": "do not look behind in a pattern",
    r"\.(?:values|keys|entries)\(\)\.(?!next)": "spread the iterator into an array",
    r"\b(?:groupBy|withResolvers|fromAsync|canParse|requestIdleCallback|showPopover)\(": "do without it",
}


def faults(text, lacking):
    code = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    return [
        f"{found[0][-60:]}: {cure}" for pattern, cure in lacking.items() for found in re.finditer(pattern, code)
    ]


@pytest.mark.parametrize(("suffix", "lacking"), [("css", STYLES), ("js", SCRIPTS)], ids=["styles", "scripts"])
def test_nothing_needs_a_later_safari(suffix, lacking):
    paths = [*ROOT.glob(f"static/**/*.{suffix}"), *ROOT.glob(f"games/*/static/**/*.{suffix}")]
    assert paths
    assert [f"{path.name}: {each}" for path in paths for each in faults(path.read_text("utf-8"), lacking)] == []


@pytest.mark.parametrize(
    "style",
    [
        "p { color: light-dark(red, blue); }",
        "p { margin: 0; color: color-mix(in srgb, red, blue); }",
        "p { --plate: color-mix(in srgb, red, blue); }",
        "p { margin: 0; b { margin: 0; } }",
        "p { &:hover { margin: 0; } }",
        "@media (width < 40rem) { p { margin: 0; } }",
        'p::before { content: "x" / ""; }',
        "p { user-select: none; }",
    ],
)
def test_a_later_style_is_noticed(style):
    assert faults(style, STYLES)
