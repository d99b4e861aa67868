"""The approval desk."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.requests import dm_of, posted
from accounts.submissions import attempt
from characters import approvals, claims
from characters.forms import MessageForm, VerdictForm
from characters.import_forms import ClaimForm
from characters.judging import why_not_judge
from characters.models import Claim, Status, Version
from characters.views.access import any_character
from characters.views.editing import editor_for, wants_saving
from characters.views.workshop import design_options, history_of, render_design
from rules.cards import changes_between, warnings


def list_approvals(request: HttpRequest) -> HttpResponse:
    dm = dm_of(request)
    answered = Version.objects.known_to(dm).filter(decided_at__isnull=False).order_by("-decided_at")
    context = {
        "waiting": Version.objects.for_desk_of(dm),
        "claims": Claim.objects.for_desk_of(dm),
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
                approvals.comment(dm, version, reply)
                return done(version)
            approvals.decide(dm, version, verdict, reply)
            return done("approvals", f"{version.content.name}: {verdict.label.lower()}.")
    character, versions = any_character(version.proposal.character_id), history_of(version.proposal)
    previous = next((each for each in reversed(versions) if each.number < version.number and not each.wish), None)
    context = {
        "version": version,
        "versions": versions,
        "latest": versions[-1],
        "previous": previous,
        "changes": changes_between(previous.content, version.content) if previous and not version.wish else [],
        "character": character,
        "warnings": warnings(version.content),
        "open": version.status == Status.WAITING,
        "why_not": why_not_judge(dm, character),
        "form": form,
    }
    return render(request, "characters/review.html", context)


def amend(request: HttpRequest, version_id: int) -> HttpResponse:
    dm, version, form = dm_of(request), _version(request, version_id), MessageForm(posted(request))
    editor = editor_for(request, type(version.content), version.data, **design_options(version.proposal))
    if wants_saving(request) and form.is_valid() and editor.content:
        with attempt(request, form) as done:
            approvals.offer(dm, version, editor.content, form.cleaned_data["message"])
            return done(
                "approvals", f"{editor.content.name} is with {version.proposal.character.owner}, to accept."
            )
    words = {"title": f"Write up {version.proposal}", "verb": "Offer it to the player", "wish": version.wish}
    return render_design(request, editor, form, back=version.get_absolute_url(), **words)


def review_claim(request: HttpRequest, claim_id: int) -> HttpResponse:
    dm, claim = dm_of(request), get_object_or_404(Claim, pk=claim_id)
    form = ClaimForm(posted(request), claims.lines_of(claim))
    if form.is_valid():
        with attempt(request, form) as done:
            claims.decide(
                dm,
                claim,
                () if "decline" in request.POST else form.cleaned_data["lines"],
                form.cleaned_data["reply"],
            )
            return done("approvals", f"{claim} is answered.")
    character = any_character(claim.character_id)
    context = {
        "claim": claim,
        "character": character,
        "form": form,
        "open": claim.status == Status.WAITING,
        "why_not": why_not_judge(dm, character),
        "boxes": [(box, warnings(box.entry)) for box in claim.profile.boxes],
    }
    return render(request, "characters/claim.html", context)
