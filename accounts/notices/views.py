"""The inbox lists a user's notices, and marks them as read."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import posted_number, user_of


def show_inbox(request: HttpRequest) -> HttpResponse:
    page = Paginator(user_of(request).notices.all(), 50).get_page(request.GET.get("page"))
    return render(request, "accounts/inbox.html", {"page": page})


@never_cache
def follow_notice(request: HttpRequest, notice_id: int) -> HttpResponse:
    notices = user_of(request).notices
    notice = get_object_or_404(notices, pk=notice_id)
    notices.filter(pk=notice.pk).update(read=True)
    return HttpResponseRedirect(notice.link)


@require_POST
def clear_notices(request: HttpRequest) -> HttpResponse:
    # Only those that the page showed: one that came since must not vanish unread.
    shown = (posted_number(request, "oldest"), posted_number(request, "newest"))
    user_of(request).notices.filter(id__range=shown).update(read=True)
    return redirect("inbox" if "inbox" in request.POST else "home")
