from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.requests import posted_number
from accounts.submissions import attempt
from characters import belongings
from characters.views.access import own_character
from rules.zurpg import ZURPG


@require_POST
def change_gear(request: HttpRequest, character_id: int) -> HttpResponse:
    of_game = {} if "drop" in request.POST else {"game": ZURPG}  # Skirmish has no shop and no slots
    character, version = own_character(request, character_id, **of_game), posted_number(request, "version")
    back = f"{character.get_absolute_url()}#gear"
    with attempt(request) as done:
        if "drop" in request.POST:
            entry = belongings.drop(character, posted_number(request, "drop"), version=version)
            return done(back, f"Dropped {entry}.")
        if "sell" in request.POST:
            entry, value = belongings.sell(character, posted_number(request, "sell"), version=version)
            return done(back, f"Sold {entry} for {value:,} Rupees.")
        verb = "equip" if "equip" in request.POST else "unequip"
        item = belongings.set_equipped(character, posted_number(request, verb), verb == "equip", version=version)
        states = ("in the bag", "equipped") if item.content.is_item else ("disabled", "enabled")
        return done(back, f"{item} is {states[item.equipped]}.")
    return redirect(back)
