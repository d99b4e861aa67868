from collections.abc import Sequence

import msgspec
from django.template.loader import render_to_string

from rules.game import Passage
from tables.models import Line


def render_plain(lines: Sequence[Line], for_dm: bool) -> dict[int, str]:
    return {line.number: render_to_string("tables/line.html", {"line": line, **line.data}) for line in lines}


def render_told(lines: Sequence[Line], for_dm: bool) -> dict[int, str]:
    def draw(line: Line) -> str:
        passages = msgspec.convert(line.data["told_to_dm" if for_dm else "told"], list[Passage])
        return render_to_string("tables/told.html", {"line": line, "passages": passages})

    return {line.number: draw(line) for line in lines}
