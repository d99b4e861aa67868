"""This module leads a visitor who signs in or up back to the page where they began."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

_WAYS_IN = {"sign_in", "sign_up", "forgot_password", "reset_password", "create_owner"}


def wanted_page(request: HttpRequest) -> str:
    """Returns where a visitor goes once signed in."""
    if request.resolver_match and request.resolver_match.url_name in _WAYS_IN:
        page = request.GET.get("next", "")
    elif request.method == "POST":  # its own address may take nothing but forms
        page = _page_of_the_form(request)
    else:
        page = request.get_full_path()
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return page if is_ours else reverse("home")


def _page_of_the_form(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return ""
    return urlsplit(referrer)._replace(scheme="", netloc="").geturl()


def way_back(request: HttpRequest) -> str:
    """Returns the query to put after the address of Sign in or Sign up."""
    page = wanted_page(request)
    return "" if page == reverse("home") else "?" + urlencode({"next": page}, safe="/")


def for_templates(request: HttpRequest) -> dict[str, object]:
    return {"way_back": lambda: way_back(request)}


class SignInFirst(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> HttpResponseRedirect:
        return redirect_to_login(wanted_page(request))
