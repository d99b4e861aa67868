"""This module builds the site's ASGI application, with the checkout's static files and a stream of reloads."""

from typing import cast

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.management import call_command
from django.urls import reverse
from servestatic import ServeStaticASGI

from development import reloading, world
from tables.realtime.socket import Application, Receive, Scope, Send
from zurpg_site.server.routing import route


def _with_source_files(application: Application) -> Application:
    served = ServeStaticASGI(application, autorefresh=True, max_age=0)
    for folder in reloading.static_folders():
        served.add_files(folder, prefix=settings.STATIC_URL)
    return cast(Application, served)


def build() -> Application:
    # At every start, so that a new migration or an edited entry of the compendium takes effect.
    call_command("migrate", interactive=False, verbosity=0, without_backup=True)
    world.fill_if_empty()
    reloading.start()
    site = route(with_static_files=_with_source_files)
    # Under the site's WSGI handler, a stream would keep its thread after the browser had gone.
    streams, reloads = cast(Application, get_asgi_application()), reverse("django_browser_reload:events")

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] == reloads:
            await streams(scope, receive, send)
        else:
            await site(scope, receive, send)

    return application
