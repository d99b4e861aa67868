from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts import addresses
from accounts.forms import EmailForm, SignUpForm, TimeZoneForm
from accounts.models import Role, User, new_token, notify
from accounts.requests import attempt, posted, posted_number, user_of


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    form = SignUpForm(posted(request))
    if form.is_valid():
        user = form.unsaved_user()
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:  # the same name from two forms at once
            form.add_error("username", "Someone already has that name.")
        else:
            login(request, user)
            wanted = request.GET.get("next", "")
            is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
            return redirect(wanted if is_ours else "home")
    return render(request, "accounts/sign_up.html", {"form": form})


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
        with attempt(form):
            addresses.ask_to_confirm(user, form.cleaned_data["email"])
            messages.success(request, "A link is on its way. Follow it to start the emails.")
            return redirect("account")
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
    form = PasswordChangeForm(user_of(request), posted(request))
    form.fields["new_password1"].help_text = SignUpForm.base_fields["password"].help_text
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    return render(request, "accounts/password.html", {"form": form})


def _require_owner(request: HttpRequest) -> None:
    if not user_of(request).is_owner:
        raise PermissionDenied("Only the site's owner appoints DMs.")


def list_people(request: HttpRequest) -> HttpResponse:
    _require_owner(request)
    return render(request, "accounts/people.html", {"people": User.objects.order_by("name_key")})


@require_POST
def set_role(request: HttpRequest, user_id: int) -> HttpResponse:
    _require_owner(request)
    person = get_object_or_404(User.objects.exclude(role=Role.OWNER), pk=user_id)
    role = Role.DM if request.POST.get("role") == Role.DM else Role.PLAYER
    if User.objects.filter(pk=person.pk).exclude(role=role).update(role=role) and role == Role.DM:
        notify([person], "You are now a DM: you can post quests and approve personal items.", reverse("board"))
    messages.success(request, f"{person} is now a {'DM' if role == Role.DM else 'player'}.")
    return redirect("people")


@require_POST
def clear_notices(request: HttpRequest) -> HttpResponse:
    # Only those that the page showed: one that came since must not vanish unread.
    shown = (posted_number(request, "oldest"), posted_number(request, "newest"))
    user_of(request).notices.filter(id__range=shown).update(read=True)
    return redirect("inbox" if "inbox" in request.POST else "home")
