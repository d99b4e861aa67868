"""These are the forms for signing up, signing in and changing one's account."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from accounts import email_addresses
from accounts.models import User, name_key
from accounts.requests import posted, user_of
from accounts.reserved_names import refuse_reserved
from accounts.signing_in import is_password_of
from ui.fields import NameField

NAME_IS_TAKEN = "Someone already has that name. If it is you, sign in."


@cache
def _zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name)
    return [(name, name.replace("_", " ")) for name in ["UTC", *names]]


def _zone_field(**attrs: bool) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=_zones,
        initial="UTC",
        help_text="Session times are shown in it.",
        widget=forms.Select(attrs=attrs),
    )


class SignUpForm(forms.Form):
    username = NameField(
        label="Name",
        max_length=30,
        validators=[refuse_reserved],
        help_text="What the other players will call you.",
        widget=forms.TextInput(attrs={"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
    )
    password = forms.CharField(
        strip=False,
        max_length=200,
        validators=[validate_password],
        help_text="At least 8 characters, and not a common one.",
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}, render_value=True),
    )
    time_zone = _zone_field(**{"data-guess-zone": True})

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(name_key=name_key(name)).exists():
            raise forms.ValidationError(NAME_IS_TAKEN, code="taken")
        return name

    def unsaved_user(self) -> User:
        user = User(username=self.cleaned_data["username"], time_zone=self.cleaned_data["time_zone"])
        user.set_password(self.cleaned_data["password"])
        return user


class SignInForm(AuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.error_messages = {
            "invalid_login": "That name and password do not match.",
            "inactive": "The site's owner has banned this account.",
        }


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = SignUpForm.base_fields["password"].help_text

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit=False)
        if commit:
            self.store()
        return user

    def store(self) -> None:
        """Saves the password alone: a ban or a new role may have come while it was hashed."""
        self.user.save(update_fields=["password"])
        email_addresses.warn(self.user, f"The password of {self.user} has been changed.")


def _own_password(request: HttpRequest, typed: str) -> str:
    if not is_password_of(user_of(request), typed, request):
        raise forms.ValidationError("That is not your password.")
    return typed


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(user_of(request), posted(request))
        self.request = request

    def clean_old_password(self) -> str:
        return _own_password(self.request, self.cleaned_data["old_password"])


class OwnPasswordForm(forms.Form):
    """Asks for the password before a change that someone who finds a signed-in browser must not make."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.request = request
        self.fields["password"] = self.fields.pop("password")  # last, beside the button

    def clean_password(self) -> str:
        return _own_password(self.request, self.cleaned_data["password"])


class ForgottenForm(forms.Form):
    who = forms.CharField(label="Your name or email address", max_length=254)


class TimeZoneForm(forms.Form):
    time_zone = _zone_field()


class EmailForm(OwnPasswordForm):
    email = forms.EmailField(
        label="Email address", max_length=254, help_text="You get a link first, to show that it is yours."
    )
