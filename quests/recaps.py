"""This module writes a session's recap.

It is drafted from lines that the whole table saw, so it holds no secret.
"""

from itertools import groupby

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.utils.text import Truncator

from quests.models import Session
from tables import log
from tables.message_deletion import unsaid
from tables.models import STEP, Line
from ui.prose import excerpt
from ui.versions import refuse_if_stale, version_of

MAX_LENGTH = 10_000
_MOST_SENTENCES = 40
_LONGEST_SENTENCE = 160
_READ_OUT = "The story so far"


def _sentence(line: Line) -> str:
    if line.kind != "narration":
        return str(line.data.get("recap", ""))
    text = " ".join(line.data["text"].split())
    return text if len(text) <= _LONGEST_SENTENCE else excerpt(line.data["text"], _LONGEST_SENTENCE)


def draft(session: Session) -> str:
    table = session.quest.table
    lines = table.lines.filter(number__range=(session.first_line, session.last_line), audience__isnull=True)
    told = [line for line in lines.exclude(kind=STEP) if _sentence(line)]
    if len(told) > _MOST_SENTENCES:
        told = [line for line in told if line.kind != "narration"][-_MOST_SENTENCES:]
    sentences = [sentence for sentence, _ in groupby(map(_sentence, told))]
    sentences += [f"Play stopped in the middle of a battle: {battle}." for battle in table.battles.open()]
    return Truncator("\n".join(sentences)).chars(MAX_LENGTH)


@transaction.atomic
def rewrite(session: Session, version: int, recap: str) -> None:
    log.locked_table(session.quest.table_id)
    session.refresh_from_db(fields=["recap"])
    refuse_if_stale("The recap", seen=version, now=version_of(session.recap))
    Session.objects.filter(pk=session.pk).update(recap=recap, recap_shared=True)


@transaction.atomic
def read_out(session: Session) -> None:
    Session.objects.filter(pk=session.pk).update(recap_shared=True)
    if session.recap:
        page = {"label": _READ_OUT, "title": str(session), "text": session.recap}
        log.write(session.quest.table, "page", page)


@receiver(unsaid)
def _drop_deleted_narration(line: Line, **_: object) -> None:
    """Removes a deleted narration from the recaps, and from where they have been read out."""
    if line.kind != "narration" or line.audience is not None:
        return
    # An older draft cut a long narration short with its stars and brackets in it.
    wordings = {_sentence(line), Truncator(" ".join(line.data["text"].split())).chars(_LONGEST_SENTENCE)}

    def without(recap: str) -> str:
        return "\n".join(each for each in recap.split("\n") if each not in wordings)

    quoting = Q(*(Q(recap__contains=each) for each in wordings), _connector=Q.OR)
    for session in Session.objects.filter(quoting, quest__table=line.table_id):
        if (recap := without(session.recap)) != session.recap:
            Session.objects.filter(pk=session.pk).update(recap=recap)
    for page in line.table.lines.filter(kind="page", number__gt=line.number, data__contains=_READ_OUT):
        if page.data["label"] == _READ_OUT and (text := without(page.data["text"])) != page.data["text"]:
            log.invalidate_panels(line.table)
            page.data["text"], page.revised_at = text, line.table.last_number
            page.save(update_fields=["data", "revised_at"])
