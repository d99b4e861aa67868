"""These are the addresses of the library, of an adventure's pages, and of its editor."""

from django.urls import path

from adventures.bench.views import try_adventure
from adventures.editor import views as editor
from adventures.files import views as files
from adventures.views import generating, keeping, reading, shelf, walkthrough

_ADVENTURE = "adventures/<id:adventure_id>"

urlpatterns = [
    path("adventures/", shelf.show_library, name="library"),
    path("adventures/new/", shelf.start_adventure, name="new_adventure"),
    path("adventures/generate/", generating.generate_dungeon, name="generate_dungeon"),
    path("adventures/people/", shelf.show_people, name="my_people"),
    path(f"{_ADVENTURE}/copy/", keeping.copy_adventure, name="copy_adventure"),
    path(f"{_ADVENTURE}/share/", keeping.share_adventure, name="share_adventure"),
    path(f"{_ADVENTURE}/delete/", keeping.delete_adventure, name="delete_adventure"),
    path("adventures/import/", files.import_adventure, name="import_adventure"),
    path(f"{_ADVENTURE}/download/", files.download_adventure, name="download_adventure"),
    path(f"{_ADVENTURE}/", reading.show_adventure, name="adventure"),
    path(f"{_ADVENTURE}/pictures/<slug:stem>/", reading.show_picture, name="adventure_picture"),
    path(f"{_ADVENTURE}/bench/", try_adventure, name="try_adventure"),
    path(f"{_ADVENTURE}/trial/", walkthrough.play_from, name="play_from"),
    path(f"{_ADVENTURE}/edit/", editor.edit_adventure, name="edit_adventure"),
    path(f"{_ADVENTURE}/edit/changes/", editor.change_adventure, name="change_adventure"),
    path(f"{_ADVENTURE}/edit/verdict/", editor.judge_adventure, name="judge_adventure"),
]
