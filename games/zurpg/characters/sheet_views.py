"""Handles the forms that only a ZURPG sheet has: its gear, a gift and a blessing."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.requests import dm_of, posted_number
from accounts.submissions import attempt
from characters.models import Character, Possession
from characters.views.access import own_character, seen_character
from characters.views.sheet import change_by_form
from games.zurpg.characters import blessing, gifts, shop
from games.zurpg.characters.gear import set_equipped
from games.zurpg.characters.sheets import rules_of
from rules.zurpg import ZURPG


def _state_of(possession: Possession) -> str:
    if rules_of(possession).is_item:
        return "equipped" if possession.equipped else "in the bag"
    return "enabled" if possession.equipped else "disabled"


def change_gear(request: HttpRequest, character: Character) -> HttpResponse:
    version, back = posted_number(request, "version"), f"{character.get_absolute_url()}#gear"
    with attempt(request) as done:
        if "sell" in request.POST:
            entry, value = shop.sell(character, posted_number(request, "sell"), version=version)
            return done(back, f"Sold {entry} for {value:,} Rupees.")
        verb = "equip" if "equip" in request.POST else "unequip"
        item = set_equipped(character, posted_number(request, verb), verb == "equip", version=version)
        return done(back, f"{item} is {_state_of(item)}.")
    return redirect(back)


@require_POST
def give(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id, game=ZURPG)
    return change_by_form(request, character, "gift_form", gifts.GiftForm(request.POST, character), gifts.give)


@require_POST
def bless(request: HttpRequest, character_id: int) -> HttpResponse:
    service = partial(blessing.bless, dm_of(request))
    return change_by_form(
        request,
        seen_character(request, character_id, game=ZURPG),
        "blessing_form",
        blessing.BlessingForm(request.POST),
        service,
    )
