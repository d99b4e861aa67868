"""Lists the addresses that only Skirmish has."""

from django.urls import path

from games.skirmish.battles.views import show_backdrop

urlpatterns = [
    path("replays/<slug:token>/backdrop/", show_backdrop, name="backdrop"),
]
