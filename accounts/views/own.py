"""One's own account."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts import addresses
from accounts.forms import ChangePasswordForm, EmailForm, TimeZoneForm
from accounts.models import User, new_token
from accounts.requests import posted, posted_number, user_of
from accounts.submissions import attempt


def _account_page(request: HttpRequest, **forms: object) -> HttpResponse:
    user = user_of(request)
    context = {
        "form": TimeZoneForm(initial={"time_zone": user.time_zone}),
        "email_form": EmailForm() if settings.SENDS_EMAIL else None,
    }
    return render(request, "accounts/account.html", context | forms)


def edit_account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _account_page(request)
    if not (form := TimeZoneForm(request.POST)).is_valid():
        return _account_page(request, form=form)
    User.objects.filter(pk=user_of(request).pk).update(**form.cleaned_data)
    messages.success(request, "Your time zone is saved.")
    return redirect("account")


@require_POST
def change_email(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), EmailForm(request.POST)
    if "stop" in request.POST or not settings.SENDS_EMAIL:
        User.objects.filter(pk=user.pk).update(email="")
        messages.success(request, "You will get no email. Notices still reach your inbox here.")
        return redirect("account")
    if form.is_valid():
        with attempt(request, form) as done:
            addresses.ask_to_confirm(user, form.cleaned_data["email"])
            return done("account", "A link is on its way. Follow it to start the emails.")
    return _account_page(request, email_form=form)


def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    with attempt(request):
        addresses.confirm(user_of(request), token)
        messages.success(request, "Your notices will now come by email too.")
    return redirect("account")


@require_POST
def renew_calendar(request: HttpRequest) -> HttpResponse:
    User.objects.filter(pk=user_of(request).pk).update(calendar_token=new_token())
    messages.success(request, "Your calendar has a new address. The old one no longer works.")
    return redirect("account")


def show_inbox(request: HttpRequest) -> HttpResponse:
    page = Paginator(user_of(request).notices.all(), 50).get_page(request.GET.get("page"))
    return render(request, "accounts/inbox.html", {"page": page})


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(user_of(request), posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    return render(request, "accounts/password.html", {"form": form})


@require_POST
def clear_notices(request: HttpRequest) -> HttpResponse:
    # Only those that the page showed: one that came since must not vanish unread.
    shown = (posted_number(request, "oldest"), posted_number(request, "newest"))
    user_of(request).notices.filter(id__range=shown).update(read=True)
    return redirect("inbox" if "inbox" in request.POST else "home")
