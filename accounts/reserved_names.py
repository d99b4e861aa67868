"""This module keeps newcomers from taking the names that the site uses itself."""

import re

from django.core.exceptions import ValidationError

from rules.words import folded

FORMER_PLAYER = "Former player"


def refuse_reserved(name: str) -> None:
    letters = re.sub(r"[\W_]", "", folded(name))
    if letters in ("dm", "thedm"):
        raise ValidationError("At a table, that name means whoever runs the quest. Choose another.")
    if re.fullmatch(r"guest\d*", letters):
        raise ValidationError("The site gives that name to visitors who try a battle. Choose another.")
    if letters.startswith("formerplayer"):
        raise ValidationError("The site gives that name to deleted accounts. Choose another.")
