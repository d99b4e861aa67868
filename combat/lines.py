from collections.abc import Sequence

from django.template.loader import render_to_string

from combat.models import Battle, Step
from rules.game import Viewer
from tables.models import Line


def render_steps(lines: Sequence[Line], for_dm: bool) -> dict[int, str]:
    numbers = {line.pk: line.number for line in lines}
    steps = list(Step.objects.filter(line__in=lines).only("battle", "line", "events"))
    battles = {b.pk: (b.rules, b.load()) for b in Battle.objects.filter(pk__in={step.battle_id for step in steps})}
    html: dict[int, str] = {}
    for step in steps:
        rules, state = battles[step.battle_id]
        passages = rules.tell(state, rules.load_events(step.events), Viewer(dm=for_dm))
        html[numbers[step.line_id]] = render_to_string("combat/step.html", {"passages": passages})
    return html
