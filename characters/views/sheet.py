from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.requests import dm_of, posted_number, user_of
from accounts.submissions import attempt
from characters import approvals, belongings, deleting, judging, portraits
from characters.forms import AwardForm, BlessingForm, GiftForm, GrantForm, PortraitForm
from characters.models import Character, Claim, Possession, Status
from characters.parting_forms import TakeBackForm
from characters.views.access import own_character, seen_character
from games.skirmish.characters.pages import skirmish_sheet
from games.zurpg.characters import building
from games.zurpg.imports import claims, exporting
from rules.zurpg import ZURPG
from rules.zurpg.sheets import gear
from ui import pictures


@dataclass
class Stack:
    """Alike things in the bag, shown as one card."""

    possession: Possession
    copies: int
    equippable: bool
    why_not: str | None

    @property
    def droppable(self) -> bool:
        return not belongings.why_not_drop(self.possession)


def _slots(character: Character) -> list[tuple[str, Possession | None]]:
    slots: list[tuple[str, Possession | None]] = []
    for slot, room in gear.SLOTS.items():
        name = "hand" if slot == "hands" else slot
        for possession in character.possessions.all():
            if possession.equipped and gear.slot_of(possession.content) == slot:
                taken = gear.room_taken(possession.content)
                slots.append(("both hands" if taken == 2 else name, possession))
                room -= taken
        slots += [(name, None)] * room
    return slots


def _bag(character: Character) -> list[Stack]:
    stacks: dict[tuple[int, bool, bool, int | None], Stack] = {}
    for possession in character.possessions.all():
        if (possession.equipped and possession.content.is_item) or possession.stolen_by:
            continue
        alike = (possession.entry_id, possession.issued, possession.secret, possession.sell_value)
        if alike not in stacks:
            equippable = bool(gear.slot_of(possession.content))
            if equippable:
                why_not = belongings.why_not_equip(character, possession)
            else:
                why_not = gear.unmet(possession.content, character.build.stats)
            stacks[alike] = Stack(possession, 0, equippable, why_not)
        stacks[alike].copies += 1
    return list(stacks.values())


def _zurpg_sheet(character: Character) -> dict[str, object]:
    bag, claim = _bag(character), Claim.objects.filter(character=character).first()
    budget = building.budget_of(character.build, building.passives_of(character), character)
    return {
        "budget": budget,
        "points_held": character.budget.left - budget.left,
        "slots": _slots(character),
        "bag": [stack for stack in bag if stack.possession.content.is_item],
        "known": [stack for stack in bag if not stack.possession.content.is_item],
        "stolen": list(filter(None, map(belongings.why_not_to_hand, character.possessions.all()))),
        "own": [(slot, slot.versions.first() if slot.pk else None) for slot in approvals.slots_of(character)],
        "claim": claim,
        "claimed": claims.lines_of(claim) if claim and claim.status == Status.WAITING else {},
        "gift_form": GiftForm(None, character),
        "blessing_form": BlessingForm(),
    }


def _sheet_page(request: HttpRequest, character: Character, **forms: object) -> HttpResponse:
    user = user_of(request)
    context = {
        "character": character,
        "mine": character.owner == user,
        "can_change": character.owner == user and not character.in_battle,
        "may_judge": user.is_dm and not judging.why_not_judge(user, character),
        "grant_form": GrantForm(None, user, character.game),
        "take_back_form": TakeBackForm(None, character),
        "may_delete": character.owner == user and not character.has_quested,
        "portrait_form": PortraitForm(),
        "award_form": AwardForm(None, character),
        **(skirmish_sheet(character, user) if character.is_skirmish else _zurpg_sheet(character)),
        **forms,
    }
    return render(
        request, "characters/skirmish/sheet.html" if character.is_skirmish else "characters/sheet.html", context
    )


def show_sheet(request: HttpRequest, character_id: int) -> HttpResponse:
    return _sheet_page(request, seen_character(request, character_id))


def _change(
    request: HttpRequest, character: Character, name: str, form: Form, service: Callable[..., str]
) -> HttpResponse:
    """One of the sheet's own forms. The service returns what it did, in words."""
    if form.is_valid():
        with attempt(request, form) as done:
            return done(
                character, service(character, version=posted_number(request, "version"), **form.cleaned_data)
            )
    return _sheet_page(request, character, **{name: form})


@require_POST
def award(request: HttpRequest, character_id: int) -> HttpResponse:
    service = partial(judging.award, dm_of(request))
    character = seen_character(request, character_id)
    return _change(request, character, "award_form", AwardForm(request.POST, character), service)


@require_POST
def bless(request: HttpRequest, character_id: int) -> HttpResponse:
    service = partial(judging.bless, dm_of(request))
    return _change(
        request,
        seen_character(request, character_id, game=ZURPG),
        "blessing_form",
        BlessingForm(request.POST),
        service,
    )


@require_POST
def grant(request: HttpRequest, character_id: int) -> HttpResponse:
    dm, character = dm_of(request), seen_character(request, character_id)
    form, service = GrantForm(request.POST, dm, character.game), partial(belongings.grant, dm)
    return _change(request, character, "grant_form", form, service)


@require_POST
def take_away(request: HttpRequest, character_id: int) -> HttpResponse:
    service = partial(belongings.take_back, dm_of(request))
    character = seen_character(request, character_id)
    return _change(request, character, "take_back_form", TakeBackForm(request.POST, character), service)


@require_POST
def delete_character(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id)
    with attempt(request) as done:
        deleting.delete(character, version=posted_number(request, "version"))
        return done("characters", f"{character} is deleted.")
    return redirect(character)


@require_POST
def give(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id, game=ZURPG)
    return _change(request, character, "gift_form", GiftForm(request.POST, character), belongings.give)


@require_POST
def change_portrait(request: HttpRequest, character_id: int) -> HttpResponse:
    character, form = own_character(request, character_id), PortraitForm(request.POST, request.FILES)
    if "remove" in request.POST or form.is_valid():
        with attempt(request, form) as done:
            portraits.set_portrait(character, None if "remove" in request.POST else form.cleaned_data["picture"])
            return done(character)
    return _sheet_page(request, character, portrait_form=form)


def show_portrait(request: HttpRequest, character_id: int) -> HttpResponse:
    name = get_object_or_404(Character.objects.only("portrait"), pk=character_id).portrait
    return pictures.response(name)


def show_ledger(request: HttpRequest, character_id: int) -> HttpResponse:
    character = seen_character(request, character_id)
    earlier = exporting.imported_ledger(character)
    is_earlier = bool(earlier) and "earlier" in request.GET
    lines, whole = character.ledger.select_related("by"), character.shows_secrets_to(user_of(request))
    if not whole:  # a line that moves a balance stays, so that what anyone reads adds up
        lines = lines.exclude(secret=True, amount=0)
    page = Paginator(earlier if is_earlier else lines, 100).get_page(request.GET.get("page"))
    context = {
        "character": character,
        "page": page,
        "earlier": len(earlier),
        "is_earlier": is_earlier,
        "whole": whole,
    }
    return render(request, "characters/ledger.html", context)
