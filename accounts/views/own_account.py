"""These pages change one's own time zone, email address, password and calendar."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import email_addresses
from accounts.forms import ChangePasswordForm, EmailForm, OwnPasswordForm, TimeZoneForm
from accounts.models import User, new_token
from accounts.requests import posted, posted_number, user_of
from accounts.submissions import attempt
from ui.versions import refuse_if_stale, version_of


def _account_page(request: HttpRequest, **forms: object) -> HttpResponse:
    user = user_of(request)
    context = {
        "form": TimeZoneForm(initial={"time_zone": user.time_zone}),
        "email_form": EmailForm(request) if settings.SENDS_EMAIL else None,
        "calendar_version": version_of(user.calendar_token),
    }
    return render(request, "accounts/account.html", context | forms)


@never_cache
def edit_account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _account_page(request)
    if (form := TimeZoneForm(request.POST)).is_valid():
        with attempt(request, form) as done:
            User.objects.filter(pk=user_of(request).pk).update(**form.cleaned_data)
            return done("account", "Your time zone is saved.")
    return _account_page(request, form=form)


def _switch_emails(request: HttpRequest, *, wanted: bool) -> HttpResponse:
    with attempt(request) as done:
        User.objects.filter(pk=user_of(request).pk).update(wants_email=wanted)
        if wanted:
            return done("account", "Your notices will come by email again.")
        return done("account", "Notices now reach only your inbox here. You can still get a password link.")
    return redirect("account")


@require_POST
def change_email(request: HttpRequest) -> HttpResponse:
    if "stop" in request.POST or "resume" in request.POST:
        return _switch_emails(request, wanted="resume" in request.POST)
    if not settings.SENDS_EMAIL:
        messages.error(request, "This site no longer sends email.")
        return redirect("account")
    if (form := EmailForm(request, request.POST)).is_valid():
        with attempt(request, form) as done:
            email_addresses.ask_to_confirm(user_of(request), address := form.cleaned_data["email"])
            return done("account", f"A link is on its way to {address}. Follow it to start the emails.")
    return _account_page(request, email_form=form)


def remove_email(request: HttpRequest) -> HttpResponse:
    form = OwnPasswordForm(request, posted(request))
    if form.is_valid():
        with attempt(request, form) as done:
            email_addresses.remove(user_of(request))
            return done("account", "Your email address is removed.")
    return render(request, "accounts/remove_email.html", {"form": form})


def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    with attempt(request) as done:
        email_addresses.confirm(user_of(request), token)
        return done("account", "Your notices will now come by email too.")
    return redirect("account")


@require_POST
def renew_calendar(request: HttpRequest) -> HttpResponse:
    with attempt(request) as done:
        user = User.objects.locked(user_of(request))
        seen = posted_number(request, "version")
        refuse_if_stale("Your calendar's address", seen=seen, now=version_of(user.calendar_token))
        User.objects.filter(pk=user.pk).update(calendar_token=new_token())
        return done("account", "Your calendar has a new address. The old one no longer works.")
    return redirect("account")


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request)
    if form.is_valid():
        user = form.save(commit=False)
        with attempt(request, form) as done:
            form.store()
            update_session_auth_hash(request, user)
            return done("account", "Your password is changed, and you are signed out everywhere else.")
    return render(request, "accounts/password.html", {"form": form})
