"""This module lists the stored sentences that name a user, since a name may be any word and is found by its place.

In a wording, @ is the name and * is anything. Keep a wording here after the site has stopped writing it.
"""

import re
from collections.abc import Iterable
from functools import reduce
from operator import or_

from django.db.models import Q

from zurpg_site.people.rewriting import as_stored

AT_TABLES = (
    "*, played by @, joins the party.",
    "* wins over *, whom @ now plays.",
    "* plays for @.",
    "* asks @ to join.",
    "@ asks * to join.",
    "@ now hosts this practice.",
    "@ is back, and plays *",
    "@ is not taking part.",
    "@ is now the DM.",
    "@ is ready, with *",
    "The DM adds a companion for @.",
    "The DM hands * to @.",
)
IN_OWN_STEPS = ("@ plays for *",)
# A seat speaks under its hero's name if it has one, and that may be the same name.
AS_A_VOICE = ("@ takes that back.", "Whispered to @", "@")
IN_NOTICES = (
    "*: @ cannot come on *",
    "@ accepted your *",
    "@ approved *",
    "@ asked for changes to *",
    "@ asks again for *",
    "@ asks for *",
    "@ asks to join *",
    "@ asks you along to a practice battle.",
    "@ challenges you to a practice battle.",
    "@ commented on *",
    "@ declined *",
    "@ gave * +*: *",
    "@ gave * -*: *",
    "@ has approved *",
    "@ has declined *",
    "@ has imported *",
    "@ has written up *",
    "@ is now the DM of *",
    "@ joined * with *",
    "@ took * back from *",
    "@ turned down *",
)
UNLESS_A_HEROS_NAME = ("@ gave *",)  # heroes give things too
IN_BLESSINGS = ("*, recorded by @", "*, recorded by @ (their own character, as the site's only DM)")


class Wordings:
    def __init__(self, wordings: Iterable[str], old: str, new: str) -> None:
        self.new = new
        self.patterns: list[re.Pattern[str]] = []
        self.surroundings: list[str] = []
        for wording in wordings:
            before, after = (".*".join(map(re.escape, half.split("*"))) for half in wording.split("@"))
            self.patterns.append(re.compile(f"{before}({re.escape(old)}){after}", re.DOTALL))
            self.surroundings += [part.replace("@", old) for part in wording.split("*") if "@" in part]

    def names_them(self, text: str) -> bool:
        return any(pattern.fullmatch(text) for pattern in self.patterns)

    def renamed(self, text: str) -> str:
        for pattern in self.patterns:
            if found := pattern.fullmatch(text):
                text = text[: found.start(1)] + self.new + text[found.end(1) :]
        return text

    def may_be_in(self, column: str, *, is_json: bool = False) -> Q:
        parts = map(as_stored, self.surroundings) if is_json else self.surroundings
        return reduce(or_, (Q(**{f"{column}__contains": part}) for part in parts))
