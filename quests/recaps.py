"""What happened last time. It is drafted from lines that the whole table saw, so it holds no secret."""

from itertools import groupby

from django.db import transaction
from django.utils.text import Truncator

from quests.models import Session
from tables import log
from tables.models import Line

MAX_LENGTH = 10_000
_MOST_SENTENCES = 40


def _sentence(line: Line) -> str:
    if line.kind == "narration":
        return Truncator(" ".join(line.data["text"].split())).chars(160)
    return str(line.data.get("recap", ""))


def draft(session: Session) -> str:
    table = session.quest.table
    lines = table.lines.filter(number__range=(session.first_line, session.last_line), audience__isnull=True)
    told = [line for line in lines.exclude(kind="battle") if _sentence(line)]
    if len(told) > _MOST_SENTENCES:
        told = [line for line in told if line.kind != "narration"][-_MOST_SENTENCES:]
    sentences = [sentence for sentence, _ in groupby(map(_sentence, told))]
    sentences += [f"Play stopped in the middle of a battle: {battle}." for battle in table.battles.open()]
    return Truncator("\n".join(sentences)).chars(MAX_LENGTH)


def rewrite(session: Session, recap: str) -> None:
    Session.objects.filter(pk=session.pk).update(recap=recap, recap_shared=True)


@transaction.atomic
def read_out(session: Session) -> None:
    rewrite(session, session.recap)
    if session.recap:
        page = {"label": "The story so far", "title": str(session), "text": session.recap}
        log.write(session.quest.table, "page", page)
