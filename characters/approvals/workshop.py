"""This module serves the workshop, a player's page for one thing that they ask the DMs for."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.requests import posted_number
from accounts.submissions import attempt
from characters.approvals import proposals
from characters.approvals.forms import MessageForm
from characters.approvals.history import comparison
from characters.models import Proposal, Version
from characters.views.access import own_character
from compendium.views.editing import wants_saving
from rules.games import game_of
from ui.game_templates import template_for


def own_proposal(request: HttpRequest, character_id: int, kind: str, number: int) -> Proposal:
    character = own_character(request, character_id)
    for slot in character.part.approvals.slots(character):
        if (slot.kind, slot.slot) == (kind, number):
            return slot
    raise Http404


def show_workshop(request: HttpRequest, character_id: int, kind: str, slot: int) -> HttpResponse:
    proposal = own_proposal(request, character_id, kind, slot)
    return proposal.part.workshop(request, proposal)


def workshop_page(
    request: HttpRequest, proposal: Proposal, versions: list[Version], **more: object
) -> HttpResponse:
    """Shows the conversation, and takes a comment or an answer to an offer. `more` is for the game's template."""
    latest, doing = versions[-1] if versions else None, request.POST.get("doing")
    comment_form = MessageForm(request.POST if doing == "comment" else None, auto_id="comment-%s")
    if latest and comment_form.is_valid() and (text := comment_form.cleaned_data["message"]):
        with attempt(request, comment_form) as done:
            proposals.comment(proposal.character.owner, latest, text)
            return done(proposal)
    if doing in ("accept", "refuse") and latest:
        with attempt(request) as done:
            offered = get_object_or_404(proposal.versions, pk=posted_number(request, "offer"))
            said = proposals.answer_offer(offered, doing == "accept")
            return done(
                proposal,
                " ".join([f"{offered.content.name} is {'yours' if doing == 'accept' else 'turned down'}.", *said]),
            )
        return redirect(proposal)
    context = {
        "proposal": proposal,
        "character": proposal.character,
        "versions": versions,
        "latest": latest,
        **(comparison(latest, versions) if latest else {}),
        "comment_form": comment_form,
        **more,
    }
    return render(request, template_for(proposal.character.game, "characters/workshop.html"), context)


def render_design(request: HttpRequest, editor: Any, form: MessageForm, **words: Any) -> HttpResponse:
    card = editor.content or editor.sketch
    warnings = game_of(card).content.warnings(card) if card else []
    context = {"editor": editor, "form": form, "thing": card, "warnings": warnings}
    return render(request, "characters/design.html", {**context, **words, "tried": wants_saving(request)})
