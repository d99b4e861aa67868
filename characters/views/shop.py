from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.requests import posted_number
from accounts.submissions import attempt
from characters import belongings
from characters.models import Entry
from characters.views.access import own_character
from characters.views.compendium import SHELVES
from rules.games import ZURPG
from rules.zurpg import entries, gear
from rules.zurpg.terms import KINDS


def show_shop(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id, game=ZURPG)
    owned = Counter(possession.entry_id for possession in character.possessions.all())
    stats = character.sheet.stats
    shelves: dict[str, list[dict[str, object]]] = {}
    for entry in sorted(Entry.objects.for_sale(), key=lambda entry: KINDS.index(entry.read(entries.Entry).kind)):
        ware = {
            "entry": entry,
            "owned": owned[entry.pk],
            "why_not": belongings.why_not_buy(character, entry),
            "unmet": gear.unmet(entry.read(entries.Entry), stats),
        }
        shelves.setdefault(SHELVES[entry.kind], []).append(ware)
    return render(request, "characters/shop.html", {"character": character, "shelves": shelves})


@require_POST
def buy(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id, game=ZURPG)
    entry = get_object_or_404(Entry.objects.for_sale(), pk=posted_number(request, "entry"))
    back = f"{reverse('shop', args=[character.pk])}#ware-{entry.pk}"
    with attempt(request) as done:
        bought = belongings.buy(character, entry, version=posted_number(request, "version"))
        return done(back, f"Bought {entry}{', and equipped it' if bought.equipped else ''}.")
    return redirect(back)
