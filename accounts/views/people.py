"""On these pages the owner lists the members, makes password links and decides who may sign up."""

import logging

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import password_links, signup_invitations
from accounts.forms import OwnPasswordForm
from accounts.models import Role, SignupInvitation, TurnedOff, User
from accounts.notices.sending import notify
from accounts.requests import owner_of, posted, posted_number, searched_words
from accounts.submissions import attempt
from rules.refusal import Refusal
from storage.search import mentioning

logger = logging.getLogger(__name__)


def person_or_404(request: HttpRequest, user_id: int) -> User:
    """Returns the member whom the owner asks about. Only the owner may ask, and not about themselves."""
    return get_object_or_404(User.objects.members().exclude(pk=owner_of(request).pk), pk=user_id)


@never_cache
def list_people(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    words, invitation = searched_words(request), SignupInvitation.objects.first()
    people = User.objects.members().filter(mentioning(words, "folded_name")).order_by("folded_name", "id")
    page = Paginator(people, 50).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "words": words,
        "invitation": invitation,
        "invitation_version": signup_invitations.version(invitation),
        "turned_off": set(TurnedOff.objects.values_list("part", flat=True)),
    }
    return render(request, "accounts/people.html", context)


def _person_page(request: HttpRequest, person: User, **shown: object) -> HttpResponse:
    context = {
        "person": person,
        "link_form": OwnPasswordForm(request, auto_id="link_%s"),
        "site_form": OwnPasswordForm(request, auto_id="site_%s"),
    }
    return render(request, "accounts/person.html", context | shown)


@never_cache
def show_person(request: HttpRequest, user_id: int) -> HttpResponse:
    person, form = person_or_404(request, user_id), OwnPasswordForm(request, posted(request), auto_id="link_%s")
    if not (person.is_active and form.is_valid()):
        return _person_page(request, person, link_form=form)
    logger.info("The owner made a password link for user %s.", person.pk)
    return _person_page(request, person, link=password_links.reset_path(person))


def locked_and_active(person: User) -> User:
    person = User.objects.locked(person)
    if not person.is_active:
        raise Refusal(f"{person} has been banned or has left, so nothing was done.")
    return person


@require_POST
def hand_over_site(request: HttpRequest, user_id: int) -> HttpResponse:
    person, form = person_or_404(request, user_id), OwnPasswordForm(request, request.POST, auto_id="site_%s")
    if form.is_valid():
        with attempt(request) as done:
            person = locked_and_active(person)
            if not User.objects.filter(pk=owner_of(request).pk, role=Role.OWNER).update(role=Role.DM):
                raise Refusal("You have already handed the site to someone else.")
            User.objects.filter(pk=person.pk).update(role=Role.OWNER)
            notify([person], "You are now the site's owner.", reverse("people"))
            logger.info("The site now belongs to user %s.", person.pk)
            return done("home", f"{person} now owns the site, and you are a DM.")
    return _person_page(request, person, site_form=form)


@require_POST
def set_who_may_sign_up(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    wanted, seen = request.POST.get("door"), posted_number(request, "version")
    with attempt(request) as done:
        if wanted == "open":
            signup_invitations.stop_requiring(seen)
            return done("people", "Anyone can sign up.")
        if wanted == "renew":
            signup_invitations.renew(seen)
            return done("people", "The site has a new link. The old one no longer works.")
        if signup_invitations.require():
            return done("people", "Sign-up now takes the link below, or a quest's invitation.")
        return done("people", "Sign-up was already by invitation, and its link still works.")
    return redirect("people")
