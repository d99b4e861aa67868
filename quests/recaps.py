"""This module writes a session's recap.

It is drafted from lines that the whole table saw, so it holds no secret.
"""

from itertools import groupby

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.utils.text import Truncator

from quests.exploring.expedition import FIRST_ROOM
from quests.models import Quest, Session
from rules.words import sentence
from tables import log
from tables.message_deletion import unsaid
from tables.models import STEP, Line
from ui.prose import excerpt
from ui.versions import refuse_if_stale, version_of

MAX_LENGTH = 10_000
_MOST_SENTENCES = 40
_LONGEST_SENTENCE = 160
READ_OUT = "The story so far"


def _shortened(text: str) -> str:
    whole = " ".join(text.split())
    return whole if len(whole) <= _LONGEST_SENTENCE else excerpt(text, _LONGEST_SENTENCE)


def _sentence(line: Line) -> str:
    match line.kind:
        case "narration":
            return _shortened(line.data["text"])
        case "voice":
            return f"{line.data['voice']} said: “{_shortened(line.data['text'])}”"
        case _:
            return str(line.data.get("recap", ""))


def _where_play_stopped(quest: Quest) -> list[str]:
    if battle := quest.table.battles.open().first():
        return [] if battle.audience else [f"Play stopped in the middle of a battle: {battle}."]
    rooms = list(quest.rooms.filter(members__isnull=False).distinct())
    if len(rooms) > 1:
        return ["Play stopped with the party split up."]
    return [
        sentence(f"Play stopped in {room}") for room in rooms if not quest.has_ended and str(room) != FIRST_ROOM
    ]


def draft(session: Session) -> str:
    """Tells what was found, fought and said. In a long session, narration gives way first, and then speech."""
    table = session.quest.table
    lines = table.lines.filter(number__range=(session.first_line, session.last_line), audience__isnull=True)
    told = [line for line in lines.exclude(kind=STEP) if _sentence(line)]
    for kind in ("narration", "voice"):
        spare = set([line for line in told if line.kind == kind][: max(0, len(told) - _MOST_SENTENCES)])
        told = [line for line in told if line not in spare]
    sentences = [each for each, _ in groupby(map(_sentence, told[-_MOST_SENTENCES:]))]
    return Truncator("\n".join(sentences + _where_play_stopped(session.quest))).chars(MAX_LENGTH)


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
        page = {"label": READ_OUT, "title": str(session), "text": session.recap}
        log.write(session.quest.table, "page", page)


@receiver(unsaid)
def _drop_deleted_line(line: Line, **_: object) -> None:
    """Removes a deleted line from the recaps, and from where they have been read out."""
    if line.kind not in ("narration", "voice") or line.audience is not None:
        return
    wordings = {_sentence(line)}
    if line.kind == "narration":  # an older draft cut a long one short with its stars and brackets in it
        wordings.add(Truncator(" ".join(line.data["text"].split())).chars(_LONGEST_SENTENCE))

    def without(recap: str) -> str:
        return "\n".join(each for each in recap.split("\n") if each not in wordings)

    quoting = Q(*(Q(recap__contains=each) for each in wordings), _connector=Q.OR)
    for session in Session.objects.filter(quoting, quest__table=line.table_id):
        if (recap := without(session.recap)) != session.recap:
            Session.objects.filter(pk=session.pk).update(recap=recap)
    for page in line.table.lines.filter(kind="page", number__gt=line.number, data__contains=READ_OUT):
        if page.data["label"] == READ_OUT and (text := without(page.data["text"])) != page.data["text"]:
            log.invalidate_panels(line.table)
            page.data["text"], page.revised_at = text, line.table.last_number
            page.save(update_fields=["data", "revised_at"])
