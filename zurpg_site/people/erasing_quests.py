"""This module erases what was written for quests: their notices, adventures, checks and recaps."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db.models import QuerySet

from quests import recaps
from quests.models import AskedCheck, Job, Quest, Session
from tables.models import Line
from zurpg_site.people.erasing_adventures import erase_adventures
from zurpg_site.people.rewriting import cut, erased, redraw, rewrite, texts_in


def erase_notices(rows: QuerySet[Quest] | QuerySet[Job]) -> None:
    notices: QuerySet[Any] = rows
    rewrite(notices, ["story"], erased(["story"]))
    rewrite(notices, ["client", "place"], lambda _, text: "")


def erase_reasons(quests: QuerySet[Quest], asked: QuerySet[AskedCheck], written: Iterable[Any] = ()) -> None:
    """Erases the reasons for these checks, and for those `written` in adventures.

    The log gives one after the check's terms and a colon.
    """
    typed = texts_in([*asked.values_list("terms", flat=True), *written], ["reason"])
    if reasons := {each.rstrip(".") for each in typed}:
        given = re.compile(f": (?:{'|'.join(map(re.escape, reasons))})(?=[.)]|$)")
        told = Line.objects.filter(table__quest__in=quests, kind="told")
        redraw(rewrite(told, ["data"], partial(cut, given, "")))
        rewrite(asked, ["terms", "fruitless"], erased(["reason", "fruitless"]))


def erase_quests(quests: QuerySet[Quest]) -> None:
    """Erases the text of quests that have ended."""
    erase_notices(quests)
    rewrite(quests, ["outcome"], erased(["outcome"]))
    written = quests.values_list("adventure__data", flat=True)
    erase_reasons(quests, AskedCheck.objects.filter(member__quest__in=quests), written)
    erase_adventures(quests)
    for session in Session.objects.filter(quest__in=quests).exclude(recap=""):
        Session.objects.filter(pk=session.pk).update(recap=recaps.draft(session))
