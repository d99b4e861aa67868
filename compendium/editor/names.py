"""What an author's content may name: whatever they can read on this site."""

from difflib import get_close_matches
from functools import partial

from django.db.models import Q

from accounts.models import User
from characters.models import Possession, Version
from compendium.models import Entry
from rules import cards
from rules.cards import Fault
from rules.games import game_of
from rules.words import folded
from rules.zurpg import ZURPG
from rules.zurpg.analysis.faults.names import name_faults


def _look_up(author: User, name: str) -> list[cards.Content]:
    """Only entries that mention the name, or have one like it, are read, since the compendium may be large."""
    held = Possession.objects.all() if author.is_dm else Possession.objects.filter(character__owner=author)
    known = Entry.objects.known_to(author) | Entry.objects.filter(pk__in=held.values("entry"))
    known = known.filter(game=ZURPG)
    alike = get_close_matches(folded(name), known.values_list("folded_name", flat=True))
    entries = known.filter(Q(folded_text__contains=folded(name)) | Q(folded_name__in=alike))
    # A Signature Skill may name the personal item that is asked for along with it.
    asked = Version.objects.known_to(author).open().filter(proposal__character__game=ZURPG)
    asked = asked if author.is_dm else asked.filter(proposal__character__owner=author)
    return [*(each.content for each in entries), *(each.content for each in asked.select_related("proposal"))]


def faults_for(author: User, content: cards.Content) -> list[Fault]:
    return [*game_of(content).content.faults_in(content), *name_faults(content, partial(_look_up, author))]
