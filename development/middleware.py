"""Lets Django's own error pages work."""

from django.http import HttpRequest, HttpResponse

from zurpg_site.middleware import View


def unrestricted_tracebacks(get_response: View) -> View:
    """Allows tracebacks their inline styles and scripts.

    Other pages keep the real policy, so that a breach shows here.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code in (400, 404, 500):
            del response["Content-Security-Policy"]
        return response

    return middleware
