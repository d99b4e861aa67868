"""Signing up, and getting back in."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import passwords, rates
from accounts.forms import ForgottenForm, NewPasswordForm, SignUpForm
from accounts.models import Door
from accounts.requests import posted
from accounts.signing_in import lift_lockout

SIGN_UPS_AN_HOUR = 20  # from one address


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    if not Door.objects.opens_to(invitation := request.GET.get("invitation", "")):
        return render(request, "accounts/uninvited.html", {"invitation": invitation}, status=403)
    form, address = SignUpForm(posted(request)), rates.remote_address(request)
    if form.is_valid() and address and rates.is_too_often(f"sign-up:{address}", SIGN_UPS_AN_HOUR, 3600):
        form.add_error(None, f"{SIGN_UPS_AN_HOUR} accounts have been made from your network this hour. Try later.")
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


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request)) if settings.SENDS_EMAIL else None
    if form and form.is_valid():
        passwords.send_reset_link(form.cleaned_data["who"])
        messages.success(request, "If that account has a confirmed address, a link is on its way.")
        return redirect("sign_in")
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
