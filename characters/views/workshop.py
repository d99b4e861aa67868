"""The player's side of C11."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.requests import posted, posted_number
from accounts.submissions import attempt
from characters import approvals
from characters.forms import MessageForm, WishForm
from characters.models import Proposal, ProposalKind, Status, Version
from characters.views.access import own_character
from compendium.views.editing import editor_for, wants_saving
from games.skirmish.characters.approving import asked_by
from rules.games import game_of
from rules.zurpg.content.entries import Entry
from rules.zurpg.content.patterns import PATTERNS


def _slot(request: HttpRequest, character_id: int, kind: str, number: int) -> Proposal:
    for slot in approvals.slots_of(own_character(request, character_id)):
        if (slot.kind, slot.slot) == (kind, number):
            return slot
    raise Http404


def history_of(proposal: Proposal) -> list[Version]:
    """Oldest first."""
    if not proposal.pk:
        return []
    return list(
        proposal.versions.select_related("author", "decided_by").prefetch_related("comments__author").reverse()
    )


def as_it_stands(version: Version) -> Any:
    """A Trait goes on following the compendium's edits after it is approved."""
    proposal = version.proposal
    if (
        proposal.is_skirmish
        and version.status == Status.APPROVED
        and (held := asked_by(proposal.character, proposal))
    ):
        return held.asked_for
    return version.content


def comparison(version: Version, versions: list[Version]) -> dict[str, Any]:
    """What it changes from the version that it would replace in play, or else from the last that has rules."""
    earlier = [each for each in versions if each.number < version.number and not each.wish]
    approved = [each for each in earlier if each.status == Status.APPROVED]
    if version.wish or not earlier:
        return {}
    previous = (approved or earlier)[-1]
    is_replaced = any(each.status == Status.APPROVED and each.number >= version.number for each in versions)
    is_in_play = bool(approved) and not is_replaced
    before = as_it_stands(previous) if is_in_play else previous.content
    changes = game_of(before).content.changes_between(before, version.content)
    return {"previous": previous, "is_in_play": is_in_play, "changes": changes}


def _last_wish(versions: list[Version]) -> dict[str, str]:
    """To change and send again, unless it has come true."""
    for version in reversed(versions):
        if version.status == Status.APPROVED:
            break
        if version.wish:
            return {"name": version.content.name, "look": version.content.text, "wish": version.wish}
    return {}


def design_options(proposal: Proposal) -> dict[str, Any]:
    if proposal.is_skirmish:
        return {"hidden": ("key", "trait")}
    return {"hidden": ("price", "points"), "kinds": approvals.KINDS_OF[ProposalKind(proposal.kind)]}


def show_workshop(request: HttpRequest, character_id: int, kind: str, slot: int) -> HttpResponse:
    proposal = _slot(request, character_id, kind, slot)
    versions = history_of(proposal)
    latest, doing = versions[-1] if versions else None, request.POST.get("doing")
    wish_form = WishForm(request.POST if doing == "wish" else None, initial=_last_wish(versions))
    comment_form = MessageForm(request.POST if doing == "comment" else None, auto_id="comment-%s")
    if wish_form.is_valid():
        with attempt(request, wish_form) as done:
            name, look, wish = wish_form.cleaned_data.values()
            approvals.submit(
                proposal, Entry(name, "misc" if kind == ProposalKind.ITEM else "skill", look), wish=wish
            )
            return done(proposal, "Your wish is with the DMs. You will get a notice when one has written it up.")
    if latest and comment_form.is_valid() and (text := comment_form.cleaned_data["message"]):
        with attempt(request, comment_form) as done:
            approvals.comment(proposal.character.owner, latest, text)
            return done(proposal)
    if doing in ("accept", "refuse") and latest:
        with attempt(request) as done:
            offered = get_object_or_404(proposal.versions, pk=posted_number(request, "offer"))
            said = approvals.answer_offer(offered, doing == "accept")
            return done(
                proposal,
                " ".join([f"{offered.content.name} is {'yours' if doing == 'accept' else 'turned down'}.", *said]),
            )
        return redirect(proposal)
    kinds = design_options(proposal).get("kinds", ())
    context = {
        "proposal": proposal,
        "character": proposal.character,
        "versions": versions,
        "latest": latest,
        **(comparison(latest, versions) if latest else {}),
        "patterns": {key: pattern for key, pattern in PATTERNS.items() if pattern.draft["kind"] in kinds},
        "wish_form": wish_form,
        "comment_form": comment_form,
    }
    return render(request, "characters/workshop.html", context)


def design(request: HttpRequest, character_id: int, kind: str, slot: int) -> HttpResponse:
    proposal = _slot(request, character_id, kind, slot)
    if proposal.is_skirmish:
        return redirect("edit_character", character_id)
    versions, pattern = history_of(proposal), PATTERNS.get(request.GET.get("pattern", ""))
    # Their own design comes back once they have turned down a DM's.
    wanted = [each for each in versions if not each.wish and each.status != Status.TURNED_DOWN] or versions
    latest = wanted[-1] if wanted else None
    if not (pattern or latest or request.method == "POST"):
        return redirect(proposal)
    start = {"name": "", **pattern.draft} if pattern else latest.data if latest else {}
    editor, form = editor_for(request, Entry, start, **design_options(proposal)), MessageForm(posted(request))
    if wants_saving(request) and form.is_valid() and editor.content:
        with attempt(request, form) as done:
            version = approvals.submit(proposal, editor.content, form.cleaned_data["message"])
            return done(
                proposal.character, f"{version.content.name} is with the DMs. You will get a notice of the answer."
            )
    return render_design(
        request, editor, form, title=str(proposal), verb="Send to the DMs", back=proposal.get_absolute_url()
    )


def render_design(request: HttpRequest, editor: Any, form: MessageForm, **words: Any) -> HttpResponse:
    card = editor.content or editor.sketch
    warnings = game_of(card).content.warnings(card) if card else []
    context = {"editor": editor, "form": form, "thing": card, "warnings": warnings}
    return render(request, "characters/design.html", {**context, **words, "tried": wants_saving(request)})
