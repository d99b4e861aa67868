"""The site, and one more route: the least that any action at a table could cost."""

from django.http import HttpResponse
from django.urls import path

from accounts.models import Notice
from tables.hub import hub
from zurpg_site.urls import urlpatterns as site


def ping(table_id):
    for listener in hub.rooms[table_id].listeners:
        listener.outbox.put_nowait('{"ping": true}')


def floor(request, table_id):
    Notice.objects.create(user=request.user, text="ping", link="/")
    hub.soon(ping, table_id)
    return HttpResponse(status=204)


urlpatterns = [path("floor/<id:table_id>/", floor), *site]
