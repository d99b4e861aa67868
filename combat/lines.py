from collections.abc import Iterable, Iterator, Sequence

from django.db.models import Prefetch, prefetch_related_objects

from combat.models import Step
from rules.game import Passage, Viewer
from rules.words import sentence
from tables.drawing import draw
from tables.models import Line


def told(steps: Iterable[Step], for_dm: bool) -> Iterator[tuple[Step, list[Passage]]]:
    """Each against its own state: its fighters may since have been undone, or its veils lifted."""
    for step in steps:
        battle, rules = step.battle, step.battle.rules
        state = battle.loaded if step.number == battle.version else battle.load_as_of(step)
        yield step, rules.tell(state, rules.load_events(step.events), Viewer(dm=for_dm))


def gist(step: Step, passages: list[Passage]) -> str:
    """A step in a line or two, for the rewind list."""
    chief = [each for each in passages if each.tone != "quiet"] or passages
    return " ".join(sentence(each.text) for each in chief) or step.aside or "A question is asked."


def _drawn(step: Step, passages: list[Passage]) -> str:
    """With nothing veiled, the DM reads what the players do."""
    if step.last_drawn[0] != passages:
        step.last_drawn = passages, draw("combat/step.jinja", step=step, passages=passages, replay=False)
    return step.last_drawn[1]


def render_steps(lines: Sequence[Line], for_dm: bool) -> dict[int, str]:
    if unread := [line for line in lines if not Line.step.is_cached(line)]:
        steps = Step.objects.defer("dice", "commands")
        prefetch_related_objects(unread, Prefetch("step", steps), "step__battle")
    return {
        line.number: _drawn(step, passages)
        for line, (step, passages) in zip(lines, told((line.step for line in lines), for_dm), strict=True)
    }
