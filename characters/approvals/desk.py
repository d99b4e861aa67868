"""These pages are the approval desk, where DMs review and amend what players ask for."""

import msgspec
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.requests import dm_of, posted
from accounts.submissions import attempt
from characters.approvals import proposals
from characters.approvals.forms import MessageForm, VerdictForm
from characters.approvals.history import comparison, history_of
from characters.approvals.workshop import render_design
from characters.judging import why_not_judge
from characters.models import Claim, Status, Version
from characters.per_game import GAME_CHARACTERS
from characters.views.access import seen_character
from compendium.views.editing import editor_for, wants_saving
from rules.games import GAMES
from rules.words import listed

A_PAGE = 24


def list_approvals(request: HttpRequest) -> HttpResponse:
    dm = dm_of(request)
    answered = Version.objects.known_to(dm).filter(decided_at__isnull=False).order_by("-decided_at")
    waiting, imports = Version.objects.for_desk_of(dm), Claim.objects.for_desk_of(dm)
    page = Paginator(range(max(waiting.count(), imports.count())), A_PAGE).get_page(request.GET.get("page"))
    shown = slice((page.number - 1) * A_PAGE, page.number * A_PAGE)
    names = [name for part in GAME_CHARACTERS.values() for name in part.approvals.names]
    context = {
        "page": page,
        "asked_for": listed([*names, "imports"]),
        "waiting": waiting[shown],
        "claims": imports[shown],
        "answered": answered.select_related("proposal__character", "decided_by")[:10],
    }
    return render(request, "characters/approvals.html", context)


def _version(request: HttpRequest, version_id: int) -> Version:
    return get_object_or_404(
        Version.objects.known_to(dm_of(request)).select_related("proposal__character__owner"), pk=version_id
    )


def review(request: HttpRequest, version_id: int) -> HttpResponse:
    dm, version, form = dm_of(request), _version(request, version_id), VerdictForm(posted(request))
    if form.is_valid():
        verdict, reply = form.cleaned_data["verdict"], form.cleaned_data["reply"]
        with attempt(request, form) as done:
            if verdict == Status.WAITING:
                proposals.comment(dm, version, reply)
                return done(version)
            said = proposals.decide(dm, version, verdict, reply)
            return done("approvals", " ".join([f"{version.content.name}: {verdict.label.lower()}.", *said]))
    character, versions = seen_character(request, version.proposal.character_id), history_of(version.proposal)
    context = {
        "version": version,
        "versions": versions,
        "latest": versions[-1],
        **comparison(version, versions),
        "can_be_amended": character.part.approvals.can_be_amended(character, version.proposal),
        "character": character,
        "warnings": GAMES[character.game].content.warnings(version.content),
        "open": version.status == Status.WAITING,
        "why_not": why_not_judge(dm, character),
        "form": form,
    }
    return render(request, "characters/review.html", context)


def amend(request: HttpRequest, version_id: int) -> HttpResponse:
    dm, version, form = dm_of(request), _version(request, version_id), MessageForm(posted(request))
    start = msgspec.json.decode(msgspec.json.encode(version.proposal.part.as_it_stands(version)))
    editor = editor_for(
        request, type(version.content), start, **version.proposal.part.editor_options(version.proposal)
    )
    if wants_saving(request) and form.is_valid() and editor.content:
        with attempt(request, form) as done:
            proposals.offer(dm, version, editor.content, form.cleaned_data["message"])
            return done(
                "approvals", f"{editor.content.name} is with {version.proposal.character.owner}, to accept."
            )
    words = {"title": f"Write up {version.proposal}", "verb": "Offer it to the player", "wish": version.wish}
    return render_design(request, editor, form, back=version.get_absolute_url(), **words)
