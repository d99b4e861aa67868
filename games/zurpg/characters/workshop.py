"""Serves the two ways to ask for a personal item or a Signature Skill: to design it, or to wish for it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.requests import posted
from accounts.submissions import attempt
from characters.approvals.forms import MessageForm
from characters.approvals.history import history_of
from characters.approvals.workshop import own_proposal, render_design, workshop_page
from characters.models import Proposal, ProposalKind, Status, Version
from compendium.views.editing import editor_for, wants_saving
from games.zurpg.characters import designs
from rules.zurpg.content.entries import Entry
from rules.zurpg.content.patterns import PATTERNS
from rules.zurpg.language import MAX_NAME, MAX_TEXT
from ui.fields import NameField, ProseField


class WishForm(forms.Form):
    name = NameField(max_length=MAX_NAME)
    look = ProseField(label="What it looks like", max_length=MAX_TEXT, rows=2, required=False)
    wish = ProseField(
        label="What you wish it would do", max_length=2000, help_text="A DM writes it up, for you to accept."
    )


def _last_wish(versions: list[Version]) -> dict[str, str]:
    """Returns the latest wish, to be changed and sent again, unless it has been approved."""
    for version in reversed(versions):
        if version.status == Status.APPROVED:
            break
        if version.wish:
            return {"name": version.content.name, "look": version.content.text, "wish": version.wish}
    return {}


def show_workshop(request: HttpRequest, proposal: Proposal) -> HttpResponse:
    versions = history_of(proposal)
    form = WishForm(request.POST if request.POST.get("doing") == "wish" else None, initial=_last_wish(versions))
    if form.is_valid():
        with attempt(request, form) as done:
            name, look, wish = form.cleaned_data.values()
            designs.submit(
                proposal, Entry(name, "misc" if proposal.kind == ProposalKind.ITEM else "skill", look), wish=wish
            )
            return done(proposal, "Your wish is with the DMs. You will get a notice when one has written it up.")
    kinds = designs.KINDS_OF[ProposalKind(proposal.kind)]
    patterns = {key: pattern for key, pattern in PATTERNS.items() if pattern.draft["kind"] in kinds}
    return workshop_page(request, proposal, versions, patterns=patterns, wish_form=form)


def design(request: HttpRequest, character_id: int, kind: str, slot: int) -> HttpResponse:
    proposal = own_proposal(request, character_id, kind, slot)
    if proposal.kind not in designs.KINDS_OF:  # so it is chosen in the builder, and not designed
        return redirect("edit_character", character_id)
    versions, pattern = history_of(proposal), PATTERNS.get(request.GET.get("pattern", ""))
    # Their own design comes back once they have turned down a DM's.
    wanted = [each for each in versions if not each.wish and each.status != Status.TURNED_DOWN] or versions
    latest = wanted[-1] if wanted else None
    if not (pattern or latest or request.method == "POST"):
        return redirect(proposal)
    start = {"name": "", **pattern.draft} if pattern else latest.data if latest else {}
    editor, form = (
        editor_for(request, Entry, start, **proposal.part.editor_options(proposal)),
        MessageForm(posted(request)),
    )
    if wants_saving(request) and form.is_valid() and editor.content:
        with attempt(request, form) as done:
            version = designs.submit(proposal, editor.content, form.cleaned_data["message"])
            return done(
                proposal.character, f"{version.content.name} is with the DMs. You will get a notice of the answer."
            )
    return render_design(
        request, editor, form, title=str(proposal), verb="Send to the DMs", back=proposal.get_absolute_url()
    )
