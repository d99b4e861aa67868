"""Serves the page where a DM reviews what an import holds beyond a new character's allowance."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.requests import dm_of, posted
from accounts.submissions import attempt
from characters.judging import why_not_judge
from characters.models import Claim, Status
from characters.views.access import seen_character
from games.zurpg.characters.sheets import claimed_profile
from games.zurpg.imports import claims
from games.zurpg.imports.forms import ClaimForm
from rules.zurpg.analysis.balance import warnings


def review_claim(request: HttpRequest, claim_id: int) -> HttpResponse:
    dm, claim = dm_of(request), get_object_or_404(Claim, pk=claim_id)
    is_open, is_declined = claim.status == Status.WAITING, "decline" in request.POST
    form = ClaimForm(posted(request), claims.lines_of(claim))
    if form.is_valid():
        with attempt(request, form) as done:
            claims.decide(dm, claim, () if is_declined else form.cleaned_data["lines"], form.cleaned_data["reply"])
            return done("approvals", f"{claim} is answered.")
    character = seen_character(request, claim.character_id)
    context = {
        "claim": claim,
        "character": character,
        "form": form,
        "open": is_open,
        "overtaken": claims.overtaken(claim) if is_open else [],
        "why_not": why_not_judge(dm, character),
        "boxes": [(box, warnings(box.entry)) for box in claimed_profile(claim).boxes],
    }
    return render(request, "zurpg/imports/claim.html", context)
