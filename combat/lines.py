from collections.abc import Iterable, Iterator, Sequence

from django.template.loader import render_to_string

from combat.models import Battle, Step
from rules.game import Passage, Viewer
from tables.models import Line


def told(steps: Iterable[Step], for_dm: bool) -> Iterator[tuple[Step, list[Passage]]]:
    steps = list(steps)
    battles = {b.pk: (b.rules, b.load()) for b in Battle.objects.filter(pk__in={step.battle_id for step in steps})}
    for step in steps:
        rules, state = battles[step.battle_id]
        yield step, rules.tell(state, rules.load_events(step.events), Viewer(dm=for_dm))


def render_steps(lines: Sequence[Line], for_dm: bool) -> dict[int, str]:
    numbers = {line.pk: line.number for line in lines}
    steps = Step.objects.filter(line__in=lines).defer("state", "dice", "commands")
    return {
        numbers[step.line_id]: render_to_string("combat/step.html", {"step": step, "passages": passages})
        for step, passages in told(steps, for_dm)
    }
