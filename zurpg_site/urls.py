"""Gathers the addresses of every app and every game."""

from importlib.util import find_spec

from django.conf import settings
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from zurpg_site import views
from zurpg_site.people import views as people


class IdConverter(IntConverter):
    regex = "[0-9]{1,9}"  # a longer number would overflow a database column


register_converter(IdConverter, "id")

handler400 = "zurpg_site.middleware.bad_request"
handler500 = "zurpg_site.middleware.server_error"

urlpatterns = [
    path("", include("combat.urls")),  # first, since every move is looked up here
    path("", views.home, name="home"),
    path("welcome/<str:token>/", views.create_owner, name="create_owner"),
    path("accounts/logout/", people.sign_out, name="sign_out"),
    path("accounts/export/", people.export_account, name="export_account"),
    path("accounts/delete/", people.delete_account, name="delete_account"),
    path("people/<id:user_id>/role/", people.set_role, name="set_role"),
    path("people/<id:user_id>/ban/", people.ban, name="ban"),
    path("", include("ui.art.urls")),
    path("", include("accounts.urls")),
    path("", include("compendium.urls")),
    path("", include("characters.urls")),
    path("", include("tables.urls")),
    path("", include("adventures.urls")),
    path("", include("quests.urls")),
    *(path("", include(f"{game}.urls")) for game in settings.GAMES if find_spec(f"{game}.urls")),
]
