"""Handles entries that name other entries: what an author may name, and what follows from a new name."""

from difflib import get_close_matches

from django.db.models import Q

from accounts.models import User
from characters.models import Possession, Version
from compendium.models import Entry
from rules.cards import Content
from rules.words import folded
from rules.zurpg import ZURPG
from rules.zurpg.content.renaming import renamed
from rules.zurpg.language.terms import KINDS
from ui.versions import use_up_version


def look_up(author: User, name: str) -> list[Content]:
    """Returns what the author can read that mentions the name, or has one like it.

    It loads no more, since the whole compendium may be large.
    """
    held = Possession.objects.all() if author.is_dm else Possession.objects.filter(character__owner=author)
    known = Entry.objects.known_to(author) | Entry.objects.filter(pk__in=held.values("entry"))
    known = known.filter(game=ZURPG)
    alike = get_close_matches(folded(name), known.values_list("folded_name", flat=True))
    entries = known.filter(Q(folded_text__contains=folded(name)) | Q(folded_name__in=alike))
    # A Signature Skill may name the personal item that is asked for along with it.
    asked = Version.objects.known_to(author).open().filter(proposal__character__game=ZURPG)
    asked = asked if author.is_dm else asked.filter(proposal__character__owner=author)
    asked = asked.select_related("proposal__character").defer("proposal__character__imported_from")
    return [*(each.content for each in entries), *(each.content for each in asked)]


def follow_new_name(entry: Entry, old: str, new: str) -> None:
    """Renames an entry where others name it: in an enemy's drops and in a `using` condition.

    A private one is meant only by its own author.
    """
    known = Entry.objects.known_to(None if entry.published else entry.author).filter(game=ZURPG, retired=False)
    if known.filter(kind__in=KINDS, folded_name=folded(old)).exclude(pk=entry.pk).exists():
        return  # the name means that one
    others = Entry.objects.filter(game=ZURPG, key="", folded_text__contains=folded(old)).exclude(pk=entry.pk)
    for other in (others if entry.published else others.filter(author=entry.author)).select_for_update():
        if (content := renamed(other.content, old, new)) != other.content:
            use_up_version(other, other.version, other, **Entry.columns_for(content))
