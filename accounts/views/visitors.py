"""On these pages a visitor signs up, or gets back in after forgetting a password."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import password_links, rate_limits, signup_invitations
from accounts.forms import NAME_IS_TAKEN, ForgottenForm, NewPasswordForm, SignUpForm
from accounts.models import User, name_key
from accounts.requests import posted
from accounts.signing_in import is_password_of, lift_lockout
from accounts.submissions import attempt
from accounts.way_back import wanted_page, way_back

SIGN_UPS_AN_HOUR = 20  # from one address
RESENT_WITHIN = timedelta(days=1)


def _new_account(request: HttpRequest, form: SignUpForm) -> User | None:
    address = rate_limits.remote_address(request)
    if address and rate_limits.is_too_often(f"sign-up:{address}", SIGN_UPS_AN_HOUR, 3600):
        form.add_error(None, f"{SIGN_UPS_AN_HOUR} accounts have been made from your network this hour. Try later.")
        return None
    user = form.unsaved_user()
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:  # the same name from two forms at once
        form.add_error("username", ValidationError(NAME_IS_TAKEN, code="taken"))
        return None
    return user


def _account_just_made(request: HttpRequest, form: SignUpForm) -> User | None:
    """Returns the recent account that has this name and password, so that a resent sign-up signs in.

    A wrong password counts as it does at sign-in. A receipt would not do: its answer signs nobody in. Older
    accounts are left out, so that a newcomer who keeps trying a housemate's name does not lock them out.
    """
    if not form.has_error("username", "taken") or form.has_error("password"):
        return None
    recent = User.objects.filter(is_active=True, joined_at__gt=timezone.now() - RESENT_WITHIN)
    user = recent.filter(name_key=name_key(form["username"].value())).first()
    return user if user and is_password_of(user, form.cleaned_data["password"], request) else None


@never_cache  # so that Back fetches the form again, with the token of whoever is now signed in
@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    if invitation := request.GET.get("invitation", "").replace("\0", ""):
        signup_invitations.remember_invitation(request, invitation)
    form, may_sign_up = SignUpForm(posted(request)), signup_invitations.may_sign_up(request)
    user = _new_account(request, form) if may_sign_up and form.is_valid() else None
    # This needs no invitation: the session that remembered one ended when the first sending signed them in.
    if user := user or _account_just_made(request, form):
        login(request, user)
        return redirect(wanted_page(request))
    if not may_sign_up:
        context = {"was_invited": invitation or signup_invitations.has_followed_an_invitation(request)}
        return render(request, "accounts/uninvited.html", context, status=403)
    return render(request, "accounts/sign_up.html", {"form": form, "wanted": wanted_page(request)})


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request)) if settings.SENDS_EMAIL else None
    if form and form.is_valid():
        with attempt(request, form) as done:
            password_links.send_reset_link(form.cleaned_data["who"])
            return done(
                reverse("sign_in") + way_back(request),
                "If that account has a confirmed address, a link is on its way. If none comes, ask the owner.",
            )
    return render(request, "accounts/forgotten.html", {"form": form})


class ResetPassword(PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    form_class = NewPasswordForm
    success_url = reverse_lazy("home")
    post_reset_login = True

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockout(form.user)
        messages.success(self.request, "Your password is changed.")
        return super().form_valid(form)
