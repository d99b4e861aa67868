"""This module turns a battle's steps into lines of the log."""

from collections.abc import Sequence

from django.db.models import prefetch_related_objects

from combat.models import Battle, Step
from rules.game import Viewer
from rules.passages import WHOSE_TURN
from rules.words import sentence
from tables.lines import Told
from tables.models import Line
from ui.panels import Panel


def told(step: Step, for_dm: bool) -> Told:
    """Returns what the log says of a step.

    It is told against its own state: its fighters may since have been undone, or its veils lifted.
    """
    rules = step.battle.rules
    passages = rules.tell(step.loaded, rules.load_events(step.events), Viewer(dm=for_dm))
    turns = [each.text for each in passages if each.tone == WHOSE_TURN]
    return Told(
        [each for each in passages if each.tone != WHOSE_TURN],
        step.aside,
        turn=turns[-1] if turns else "",
        is_rewind=bool(step.rewinds_to),
        is_undone=step.undone,
    )


def gist(step: Step) -> str:
    """Sums up a step in a line or two, for the DM's rewind list."""
    whole = told(step, for_dm=True)
    chief = [each for each in whole.passages if each.tone != "quiet"] or whole.passages
    sentences = [sentence(each.text) for each in chief]
    if whole.turn:
        sentences.append(whole.turn)
    return " ".join(sentences) or step.aside or "A question is asked."


class StepLines:
    """Reads the lines that stand for steps; see `tables.protocols.LineReader`."""

    def __init__(self, lines: Sequence[Line], open_battle: Battle | None) -> None:
        self.steps = [line.step for line in lines]
        for step in self.steps:
            if open_battle and step.battle_id == open_battle.pk:
                open_battle.adopt(step)
        prefetch_related_objects([step for step in self.steps if not Step.battle.is_cached(step)], "battle")

    def contents(self, for_dm: bool) -> dict[int, Panel]:
        return {step.line.number: told(step, for_dm) for step in self.steps}
