"""These views copy an adventure, say who may see it, and delete it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.requests import dm_of, posted_number, user_of
from accounts.submissions import attempt
from adventures import library
from adventures.models import Adventure, Standing
from adventures.views.access import own_adventure, readable_adventure
from rules.refusal import Refusal
from ui.versions import refuse_if_stale

_NOW_SEEN_BY: dict[str, str] = {
    Standing.PRIVATE: "It is private. Quests and copies that were made from it stay as they are.",
    Standing.SHARED: "The site's DMs can now read it, copy it and run it.",
    Standing.PUBLISHED: "Everyone can now see its cover and story. Only DMs can read the rest.",
}


@require_POST
def copy_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    adventure, dm = readable_adventure(request, adventure_id), dm_of(request)
    with attempt(request) as done:
        made = library.add_copy(adventure, dm)
        return done(made, "This copy is yours to change.", made=made)
    return redirect(adventure)


@require_POST
def share_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    """Sets an adventure's standing. The site's owner may take anyone's off the shelf."""
    user, standing = user_of(request), request.POST.get("standing", "")
    adventure = get_object_or_404(Adventure.objects.shown_to(user), pk=adventure_id)
    if adventure.owner != user and (adventure.key or not user.is_owner):
        raise PermissionDenied("Only its author can say who sees this adventure.")
    with attempt(request) as done:
        library.set_standing(adventure, standing, user)
        return done(adventure if adventure.owner == user else "library", _NOW_SEEN_BY[standing])
    return redirect(adventure)


@require_POST
def delete_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    adventure = own_adventure(request, adventure_id)
    with attempt(request) as done:
        if adventure.is_a_quests:
            raise Refusal("This is the copy that a quest plays, so it stays with the quest.")
        refuse_if_stale(adventure, seen=posted_number(request, "version"), now=adventure.version)
        library.delete(adventure)
        return done("library", f"{adventure} is deleted.")
    return redirect(adventure)
