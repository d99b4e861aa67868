"""These are the addresses of the library, of an adventure's pages, and of its editor."""

from django.urls import path

from adventures.views import reading, walkthrough

_ADVENTURE = "adventures/<id:adventure_id>"

urlpatterns = [
    path(f"{_ADVENTURE}/", reading.show_adventure, name="adventure"),
    path(f"{_ADVENTURE}/pictures/<slug:stem>/", reading.show_picture, name="adventure_picture"),
    path(f"{_ADVENTURE}/trial/", walkthrough.play_from, name="play_from"),
]
