from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.requests import attempt, dm_of, posted
from characters import approvals
from characters.item_form import ItemForm, VerdictForm
from characters.ledger import why_not_judge
from characters.models import Status, Version
from characters.views.access import any_character, own_character
from rules.zurpg import balance


def propose_item(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id)
    versions = Version.objects.filter(proposal__character=character).select_related("decided_by")
    latest = versions.first()
    form = ItemForm(posted(request), latest.rules if latest else None)
    if form.is_valid() and "preview" not in request.POST:
        with attempt(form):
            version = approvals.submit(character, form.item(), form.cleaned_data["message"])
            messages.success(
                request, f"{version.rules.name} is with the DMs. You will get a notice of the answer."
            )
            return redirect(character)
    item = form.item() if form.is_bound else latest.rules if latest else None
    context = {
        "character": character,
        "form": form,
        "versions": versions,
        "item": item,
        "warnings": balance.warnings(item) if item else [],
    }
    template = "item_preview.html" if "HX-Request" in request.headers else "workshop.html"
    return render(request, f"characters/{template}", context)


def list_approvals(request: HttpRequest) -> HttpResponse:
    answered = Version.objects.filter(decided_at__isnull=False).order_by("-decided_at")
    context = {
        "waiting": Version.objects.for_desk_of(dm_of(request)),
        "answered": answered.select_related("proposal__character", "decided_by")[:10],
    }
    return render(request, "characters/approvals.html", context)


def review(request: HttpRequest, version_id: int) -> HttpResponse:
    dm = dm_of(request)
    version = get_object_or_404(Version.objects.select_related("proposal"), pk=version_id)
    form = VerdictForm(posted(request))
    if form.is_valid():
        with attempt(form):
            verdict = form.cleaned_data["verdict"]
            approvals.decide(dm, version, verdict, form.cleaned_data["reply"])
            messages.success(request, f"{version.rules.name}: {verdict.label.lower()}.")
            return redirect("approvals")
    character = any_character(version.proposal.character_id)
    versions = version.proposal.versions.select_related("decided_by")
    context = {
        "version": version,
        "versions": versions,
        "previous": versions.filter(number__lt=version.number).first(),
        "character": character,
        "warnings": balance.warnings(version.rules),
        "open": version.status == Status.WAITING,
        "why_not": why_not_judge(dm, character),
        "form": form,
    }
    return render(request, "characters/review.html", context)
