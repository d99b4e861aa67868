"""This module draws a figure in the colours that its player picked, with what it holds."""

from functools import lru_cache
from xml.etree import ElementTree

from rules.looks import Look
from ui.art.catalogue import SVG, drawings

ElementTree.register_namespace("", SVG)

# By the field of `Look`, which is also the class of the shapes that it colours. The names are stored.
COLOURS = {
    "clothes": {
        "red": "#c9463d",
        "wine": "#8e2f4a",
        "rose": "#e98a9c",
        "orange": "#e57a35",
        "gold": "#e0a83a",
        "moss": "#7d9440",
        "green": "#3f8f4a",
        "teal": "#2f9a96",
        "sky": "#7fc0e0",
        "blue": "#3f74b8",
        "plum": "#7a4a94",
        "slate": "#535e78",
        "white": "#e8dcc0",
    },
    "hair": {
        "black": "#3a3148",
        "brown": "#6e452e",
        "ginger": "#d9702e",
        "red": "#b8382f",
        "blond": "#e8c15a",
        "silver": "#b9c3cc",
        "white": "#efe6d0",
        "pink": "#e98a9c",
        "violet": "#7a5ab0",
        "blue": "#3f74b8",
        "green": "#4f9a4a",
    },
    "skin": {
        "pale": "#f4d6bb",
        "fair": "#eab890",
        "tan": "#c9905c",
        "brown": "#9a6240",
        "dark": "#6b422e",
        "gold": "#e0a83a",
        "coral": "#e07a62",
        "green": "#6fae5a",
        "teal": "#58b5ad",
        "blue": "#76a8dc",
        "lilac": "#a394cf",
        "stone": "#98a0a6",
    },
}


def colours_of(look: Look) -> dict[str, str]:
    return {part: colour for part in COLOURS if (colour := getattr(look, part))}


def _recolour(figure: ElementTree.Element, look: Look) -> None:
    for part, colours in COLOURS.items():
        if colour := colours.get(getattr(look, part)):
            for shape in figure.iterfind(f".//*[@class='{part}']"):
                for paint in ("fill", "stroke"):
                    if shape.get(paint, "none") != "none":
                        shape.set(paint, colour)


def _hand_over(figure: ElementTree.Element, hand: str, key: str) -> None:
    place, held = figure.find(f".//*[@id='{hand}']"), drawings("held").get(key)
    if place is not None and held:
        place.extend(ElementTree.parse(held.path).getroot())


@lru_cache(512)
def dressed(look: Look) -> str:
    """Returns the SVG of a figure that exists. A colour or a weapon that does not exist is left out."""
    figure = ElementTree.parse(drawings("figures")[look.figure].path).getroot()
    _recolour(figure, look)
    _hand_over(figure, "weapon", look.weapon)
    if look.has_shield:
        _hand_over(figure, "shield", "shield")
    return ElementTree.tostring(figure, encoding="unicode")
