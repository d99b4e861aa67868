"""These are the pages for signing out, appointing DMs, banning, and taking away or deleting an account."""

from django import forms
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import OwnPasswordForm
from accounts.models import Role, User
from accounts.notices.sending import notify
from accounts.requests import posted, user_of
from accounts.submissions import attempt
from accounts.views.people import locked_and_active, person_or_404
from rules.refusal import Refusal
from zurpg_site.people import exporting, leaving


@require_POST
def set_role(request: HttpRequest, user_id: int) -> HttpResponse:
    person = person_or_404(request, user_id)
    role, called = (Role.DM, "a DM") if request.POST.get("role") == Role.DM else (Role.PLAYER, "a player")
    with attempt(request) as done:
        person = locked_and_active(person)
        if person.is_owner:
            raise Refusal(f"{person} now owns the site, so nothing was done.")
        if person.role == role:
            return done("people", f"{person} is {called} already.")
        if role == Role.PLAYER:
            leaving.demote(person)
        else:
            User.objects.filter(pk=person.pk).update(role=role)
            notify([person], "You are now a DM: you can post quests and approve personal items.", reverse("board"))
        return done("people", f"{person} is now {called}.")
    return redirect("people")


@require_POST
def ban(request: HttpRequest, user_id: int) -> HttpResponse:
    person, banned = person_or_404(request, user_id), "lift" not in request.POST
    with attempt(request) as done:
        leaving.set_banned(person, banned)
        result = "is banned, and signed out" if banned else "can sign in again"
        return done(reverse("person", args=[person.pk]), f"{person} {result}.")
    return redirect("person", person.pk)


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponseBase:
    user = request.user if isinstance(request.user, User) else None
    response = LogoutView.as_view()(request)
    if user:
        leaving.wake_tables_of(user)
    return response


@never_cache
def export_account(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="zurpg-account.zip"'}
    return HttpResponse(exporting.as_zip(user_of(request)), "application/zip", headers=headers)


class DeletionForm(OwnPasswordForm):
    with_words = forms.BooleanField(
        label="Delete everything that I typed, too",
        help_text="Chat, flavor, wishes, comments, claims, descriptions, your entries' and posters' pictures, "
        "the adventures that you shared, the jobs that you published, and the text and pictures of quests that "
        "you ran to the end. Names, titles and rules stay, since others' logs are told in them. So do other DMs' "
        "copies of your adventures. A party that is in the middle of your job keeps its copy until it is done.",
        required=False,
    )


def delete_account(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), DeletionForm(request, posted(request))
    if form.is_valid():
        with attempt(request, form) as done:
            leaving.delete_account(user, with_words=form.cleaned_data["with_words"])
            logout(request)
            return done("home", "Your account is deleted.")
    return render(request, "accounts/delete.html", {"form": form, "why_not": leaving.why_not_delete(user)})
