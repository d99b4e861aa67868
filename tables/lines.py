from collections.abc import Sequence

from django.template.loader import render_to_string

from tables.models import Line


def render_plain(lines: Sequence[Line], for_dm: bool) -> dict[int, str]:
    return {line.number: render_to_string("tables/line.html", {"line": line, **line.data}) for line in lines}
