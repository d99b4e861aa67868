"""This module lists the drawings in `static/art/`. Each file names and describes itself."""

from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from django.conf import settings
from django.templatetags.static import static

SVG = "http://www.w3.org/2000/svg"
PLAIN_SCENERY = "meadow"


class Drawing(NamedTuple):
    key: str
    folder: str
    group: str
    name: str
    description: str
    home: str  # the scenery in which a figure stands when it is shown by itself

    @property
    def url(self) -> str:
        return static(f"art/{self.folder}/{self.key}.svg")

    @property
    def path(self) -> Path:
        return Path(settings.ART_FOLDER, self.folder, f"{self.key}.svg")


def _read(path: Path) -> Drawing:
    root = ElementTree.parse(path).getroot()
    name, description = root.findtext(f"{{{SVG}}}title", ""), root.findtext(f"{{{SVG}}}desc", "")
    group, home = root.get("data-group", ""), root.get("data-home", "")
    return Drawing(path.stem, path.parent.name, group, name, description, home)


@cache
def drawings(folder: str) -> dict[str, Drawing]:
    """Returns what is in "figures", "things", "held" or "scenery", by key and in the order of their names."""
    found = map(_read, Path(settings.ART_FOLDER, folder).glob("*.svg"))
    return {each.key: each for each in sorted(found, key=lambda each: each.name)}


def home_of(figure: str) -> str:
    figures = drawings("figures")
    return figures[figure].home if figure in figures else PLAIN_SCENERY
