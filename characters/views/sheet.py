from collections import Counter
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.requests import attempt, dm_of, posted_number, user_of
from characters import belongings, ledger
from characters.forms import AwardForm, BlessingForm
from characters.models import Character, Entry, Possession, Version
from characters.views.access import any_character, own_character
from rules.zurpg import entries, gear
from rules.zurpg.terms import KINDS

_SHELVES = {"armor": "Armor", "gloves": "Gloves", "misc": "Charms"}


@dataclass
class Stack:
    """Alike things in the bag, shown as one card."""

    possession: Possession
    copies: int
    equippable: bool
    why_not: str | None


def _slots(character: Character) -> list[tuple[str, Possession | None]]:
    slots: list[tuple[str, Possession | None]] = []
    for slot, room in gear.SLOTS.items():
        name = "hand" if slot == "hands" else slot
        for possession in character.possessions.all():
            if possession.equipped and gear.slot_of(possession.rules) == slot:
                taken = gear.room_taken(possession.rules)
                slots.append(("both hands" if taken == 2 else name, possession))
                room -= taken
        slots += [(name, None)] * room
    return slots


def _bag(character: Character) -> list[Stack]:
    stacks: dict[int, Stack] = {}
    for possession in character.possessions.all():
        if possession.equipped or possession.stolen_by:
            continue
        if possession.entry_id not in stacks:
            equippable = bool(gear.slot_of(possession.rules))
            if equippable:
                why_not = belongings.why_not_equip(character, possession)
            else:
                why_not = gear.unmet(possession.rules, character.sheet.stats)
            stacks[possession.entry_id] = Stack(possession, 0, equippable, why_not)
        stacks[possession.entry_id].copies += 1
    return list(stacks.values())


def _sheet_page(request: HttpRequest, character: Character, **forms: object) -> HttpResponse:
    user, bag = user_of(request), _bag(character)
    context = {
        "character": character,
        "mine": character.owner == user,
        "can_change": character.owner == user and not character.in_battle,
        "may_judge": user.is_dm and not ledger.why_not_judge(user, character),
        "slots": _slots(character),
        "bag": [stack for stack in bag if stack.possession.rules.is_item],
        "known": [stack for stack in bag if not stack.possession.rules.is_item],
        "stolen": list(filter(None, map(belongings.why_not_to_hand, character.possessions.all()))),
        "latest": Version.objects.filter(proposal__character=character).first(),
        "ledger": character.ledger.select_related("by")[:50],
        "award_form": AwardForm(),
        "blessing_form": BlessingForm(),
        **forms,
    }
    return render(request, "characters/sheet.html", context)


def show_sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    return _sheet_page(request, any_character(character_id))


@require_POST
def award(request: HttpRequest, character_id: int) -> HttpResponse:
    dm, character, form = dm_of(request), any_character(character_id), AwardForm(request.POST)
    if form.is_valid():
        with attempt(form):
            ledger.award(dm, character, version=posted_number(request, "version"), **form.cleaned_data)
            messages.success(request, "The award is in the ledger.")
            return redirect(character)
    return _sheet_page(request, character, award_form=form)


@require_POST
def bless(request: HttpRequest, character_id: int) -> HttpResponse:
    dm, character, form = dm_of(request), any_character(character_id), BlessingForm(request.POST)
    if form.is_valid():
        with attempt(form):
            ledger.bless(dm, character, version=posted_number(request, "version"), **form.cleaned_data)
            messages.success(request, "The blessing is recorded.")
            return redirect(character)
    return _sheet_page(request, character, blessing_form=form)


@require_POST
def change_gear(request: HttpRequest, character_id: int) -> HttpResponse:
    character, version = own_character(request, character_id), posted_number(request, "version")
    with attempt(request):
        if "sell" in request.POST:
            entry, value = belongings.sell(character, posted_number(request, "sell"), version=version)
            messages.success(request, f"Sold {entry} for {value:,} Rupees.")
        else:
            verb = "equip" if "equip" in request.POST else "unequip"
            item = belongings.set_equipped(
                character, posted_number(request, verb), verb == "equip", version=version
            )
            messages.success(request, f"{item} is {'equipped' if item.equipped else 'in the bag'}.")
    return redirect(f"{character.get_absolute_url()}#gear")


def show_shop(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id)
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
        shelves.setdefault(_SHELVES.get(entry.kind, f"{entry.kind.title()}s"), []).append(ware)
    return render(request, "characters/shop.html", {"character": character, "shelves": shelves})


@require_POST
def buy(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id)
    entry = get_object_or_404(Entry.objects.for_sale(), pk=posted_number(request, "entry"))
    with attempt(request):
        bought = belongings.buy(character, entry, version=posted_number(request, "version"))
        messages.success(request, f"Bought {entry}{', and equipped it' if bought.equipped else ''}.")
    return redirect(f"{reverse('shop', args=[character.pk])}#ware-{entry.pk}")
