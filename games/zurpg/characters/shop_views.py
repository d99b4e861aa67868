"""Shows the shop's page, and handles a purchase."""

from collections import Counter

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.requests import posted_number, searched_words
from accounts.submissions import attempt
from characters.views.access import own_character
from compendium.per_game import GAME_COMPENDIUMS
from games.zurpg.characters import shop
from games.zurpg.characters.sheets import sheet_of
from games.zurpg.compendium.shelves import for_sale
from rules.refusal import Refusal
from rules.zurpg import ZURPG
from rules.zurpg.content import entries
from rules.zurpg.language.terms import KINDS
from rules.zurpg.sheets import gear

PAGE = 120  # enough for all that comes with the site
FOUND_A_PAGE = 24


def show_shop(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id, game=ZURPG)
    owned = Counter(possession.entry_id for possession in character.possessions.all())
    stats = sheet_of(character).stats
    shelves: dict[str, list[dict[str, object]]] = {}
    kind, words, stock = request.GET.get("kind", ""), searched_words(request), for_sale()
    found = stock.filter(kind=kind) if kind in KINDS else stock
    page = Paginator(found.searched(words, KINDS), FOUND_A_PAGE if words else PAGE).get_page(
        request.GET.get("page")
    )
    for entry in page:
        ware = {
            "entry": entry,
            "owned": owned[entry.pk],
            "why_not": shop.why_not_buy(character, entry),
            "unmet": gear.unmet(entry.read(entries.Entry), stats),
        }
        shelves.setdefault(GAME_COMPENDIUMS[ZURPG].kinds[entry.kind], []).append(ware)
    stocked = set(stock.order_by().values_list("kind", flat=True).distinct())
    context = {
        "character": character,
        "shelves": shelves,
        "page": page,
        "kinds": {"": "Everything"}
        | {each: name for each, name in GAME_COMPENDIUMS[ZURPG].kinds.items() if each in stocked},
        "kind": kind,
        "words": words,
    }
    return render(request, "zurpg/characters/shop.html", context)


@require_POST
def buy(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id, game=ZURPG)
    entry_id = posted_number(request, "entry")
    back = reverse("shop", args=[character.pk], query=request.GET, fragment=f"ware-{entry_id}")
    with attempt(request) as done:
        if not (entry := for_sale().filter(pk=entry_id).first()):
            raise Refusal("That is no longer for sale, so nothing was bought.")
        if str(entry.price) != request.POST.get(f"price_{entry_id}", str(entry.price)):
            raise Refusal(f"{entry} now costs {entry.price:,} Rupees, so nothing was bought. Look again.")
        bought = shop.buy(character, entry, version=posted_number(request, "version"))
        return done(back, f"Bought {entry}{', and equipped it' if bought.equipped else ''}.")
    return redirect(back)
