"""Holds what every part of the engine is handed while a command is played, and lets it ask a question."""

from dataclasses import dataclass, field

from rules.dice import Dice
from rules.zurpg.battle.events import Event, Fact, Happened
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Choice, Moment, Question, Task

YES, NO = "yes", "no"


def yes_or_no(yes: str, no: str, hint: str = "") -> tuple[Choice, Choice]:
    return Choice(YES, yes, hint), Choice(NO, no)


class Unanswered(Exception):
    """Stops a task at its question. The task runs again from its start, so it must ask before it acts."""

    def __init__(self, question: Question) -> None:
        self.question = question


@dataclass(slots=True)
class Play:
    """Holds, while one command is played, the battle that it changes, its dice, and what has happened so far."""

    battle: Battle
    dice: Dice
    events: list[Event] = field(default_factory=list)
    next: list[Task] = field(default_factory=list)
    answer: str | None = None

    def then(self, *tasks: Task) -> None:
        """Queues tasks to run in the order given, before anything that was already waiting."""
        self.next += tasks

    def moment(self, moment: Moment) -> int:
        self.battle.moments.append(moment)
        return len(self.battle.moments) - 1

    def tell(
        self, fact: Fact, fighter: Fighter | None = None, other: Fighter | None = None, name: str = ""
    ) -> None:
        self.events.append(Happened(fact, fighter.id if fighter else "", other.id if other else "", name))

    def ask(self, question: Question) -> str:
        if len(question.choices) == 1:
            return question.choices[0].id
        answer, self.answer = self.answer, None
        if answer is None or all(answer != choice.id for choice in question.choices):
            raise Unanswered(question)
        return answer

    def choose(self, fighter: Fighter, text: str, choices: list[Choice]) -> str:
        """Asks for a plain choice, whose first option is the safe one."""
        return self.ask(Question(fighter.id, "choice", text, tuple(choices), choices[0].id, choices[0].id))
