"""This module holds what every request passes through, and the answers given when the site is in trouble."""

import logging
import sys
from collections.abc import Callable
from time import perf_counter

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import DatabaseError, DataError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from accounts import rate_limits
from zurpg_site import disk_space

logger = logging.getLogger(__name__)
View = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
VISITOR_POSTS_A_MINUTE = 60  # from one address
SLOW_SECONDS = 3


def health(get_response: View) -> View:
    """Answers /healthz. It comes first, so that a monitor may ask under any name and over plain http."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.rstrip("/") != "/healthz":
            return get_response(request)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM tables_table LIMIT 1")
            text, status = ("The disk is full.\n", 503) if disk_space.is_data_folder_full() else ("ok\n", 200)
        except DatabaseError:
            text, status = "The database does not answer.\n", 503
        return HttpResponse(text, "text/plain", status, headers={"Cache-Control": "no-store"})

    return middleware


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return middleware


def _in_words(request: HttpRequest) -> str:
    path = request.path if request.resolver_match else "(no such page)"
    user = getattr(request, "_cached_user", None)
    return f"{request.method} {path!r} by {f'user {user.pk}' if user and user.pk else 'a visitor'}"


def request_log(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        start = perf_counter()
        response = get_response(request)
        seconds = perf_counter() - start
        level = logging.WARNING if seconds > SLOW_SECONDS or response.status_code >= 500 else logging.DEBUG
        if logger.isEnabledFor(level):
            logger.log(level, "%s: %s in %.0f ms", _in_words(request), response.status_code, seconds * 1000)
        return response

    return middleware


def post_rate(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST":
            address = None if request.user.pk else rate_limits.remote_address(request)
            most = VISITOR_POSTS_A_MINUTE if address else settings.POSTS_A_MINUTE
            if most and rate_limits.is_too_often(f"posts:{address or request.user.pk}", most, 60):
                response = render(request, "429.html", {"most": most}, status=429)
                response["Retry-After"] = "60"
                return response
        return get_response(request)

    return middleware


class DatabaseTrouble(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DataError):  # such as a null character, which PostgreSQL will not even look for
            logger.warning("%s: %s", _in_words(request), error)
            return render(request, "400.html", status=400)
        if disk_space.is_for_lack_of_room(error):
            return disk_full(_in_words(request))
        if isinstance(error, OperationalError):  # it is away, or gave up on a deadlock
            logger.error("%s: %s", _in_words(request), error)
            return unavailable()
        return None


def unavailable() -> HttpResponse:
    headers = {"Retry-After": "5", "Content-Security-Policy": POLICY}
    return HttpResponse(render_to_string("503.html"), status=503, headers=headers)


def disk_full(what_failed: str) -> HttpResponse:
    logger.error("%s: the disk is full.", what_failed)
    return HttpResponse(render_to_string("507.html"), status=507, headers={"Content-Security-Policy": POLICY})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if disk_space.is_for_lack_of_room(exception):  # Django blames the request when it cannot save a session
        return disk_full(_in_words(request))
    if is_misnamed := isinstance(exception, DisallowedHost):
        name = request.headers.get("Host", "")[:100]
        logger.warning("Refused a request for %r. If that is this site's name, add it to ZURPG_HOSTS.", name)
    return HttpResponse(render_to_string("400.html", {"is_misnamed": is_misnamed}), status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    """Answers a request that crashed, and tells a full disk or a lost database from a fault.

    A middleware's own queries fail out of `DatabaseTrouble`'s sight.
    """
    if disk_space.is_for_lack_of_room(sys.exception()):
        return disk_full(_in_words(request))
    return unavailable() if isinstance(sys.exception(), OperationalError) else defaults.server_error(request)
