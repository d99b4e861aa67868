"""Reloads the browser when a template, a style or a script changes. The server keeps running."""

from pathlib import Path
from threading import Thread

import watchfiles
from django.core.cache import cache
from django.template.autoreload import get_template_directories
from django.utils.autoreload import file_changed
from django_browser_reload.views import static_finder_storages

from ui import panels
from ui.art.catalogue import drawings
from ui.art.costumes import dressed


def static_folders() -> list[Path]:
    return [Path(storage.location) for storage in static_finder_storages()]


def _watch(folders: list[Path]) -> None:
    for changes in watchfiles.watch(*folders):
        for _, path in changes:
            # As `runserver` would send it: Django then forgets its templates, and the browser is told.
            file_changed.send(sender=None, file_path=Path(path))
        panels.remembered.cache_clear()
        for drawn in (drawings, dressed):
            drawn.cache_clear()
        cache.clear()  # what `{% cache %}` has drawn


def start() -> None:
    folders = [folder for folder in (*get_template_directories(), *static_folders()) if folder.is_dir()]
    Thread(target=_watch, args=[folders], name="reloading", daemon=True).start()
