"""The owner's page."""

import logging

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import passwords
from accounts.models import Door, Role, User, name_key, new_token, notify
from accounts.requests import owner_of, searched_words

logger = logging.getLogger(__name__)


def person_or_404(request: HttpRequest, user_id: int) -> User:
    """Only the owner may ask, and about anyone but themselves."""
    return get_object_or_404(User.objects.members().exclude(pk=owner_of(request).pk), pk=user_id)


def list_people(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    words = searched_words(request)
    people = User.objects.members().filter(name_key__contains=name_key(words)).order_by("name_key")
    page = Paginator(people, 50).get_page(request.GET.get("page"))
    return render(request, "accounts/people.html", {"page": page, "words": words, "door": Door.objects.first()})


def show_person(request: HttpRequest, user_id: int) -> HttpResponse:
    person = person_or_404(request, user_id)
    link = passwords.reset_path(person) if request.method == "POST" and person.is_active else ""
    if link:
        logger.info("The owner made a password link for user %s.", person.pk)
    return render(request, "accounts/person.html", {"person": person, "link": link})


@require_POST
def set_role(request: HttpRequest, user_id: int) -> HttpResponse:
    person = person_or_404(request, user_id)
    role = Role.DM if request.POST.get("role") == Role.DM else Role.PLAYER
    if (
        User.objects.filter(pk=person.pk).exclude(role__in=[role, Role.OWNER]).update(role=role)
        and role == Role.DM
    ):
        notify([person], "You are now a DM: you can post quests and approve personal items.", reverse("board"))
    messages.success(request, f"{person} is now a {'DM' if role == Role.DM else 'player'}.")
    return redirect("people")


@require_POST
@transaction.atomic
def hand_over_site(request: HttpRequest, user_id: int) -> HttpResponse:
    person = User.objects.locked(person_or_404(request, user_id))
    if person.is_active and User.objects.filter(pk=owner_of(request).pk, role=Role.OWNER).update(role=Role.DM):
        User.objects.filter(pk=person.pk).update(role=Role.OWNER)
        notify([person], "You are now the site's owner.", reverse("people"))
        messages.success(request, f"{person} now owns the site, and you are a DM.")
        logger.info("The site now belongs to user %s.", person.pk)
    return redirect("home")


@require_POST
def set_door(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    if request.POST.get("door") == "open":
        Door.objects.all().delete()
        messages.success(request, "Anyone can sign up.")
    else:
        Door.objects.update_or_create(pk=1, defaults={"invitation": new_token()})
        messages.success(request, "Only those with the link below can sign up. No earlier link works.")
    return redirect("people")
