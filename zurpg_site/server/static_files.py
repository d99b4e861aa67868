"""This module hashes and compresses static files into the data folder, whenever they have changed."""

import hashlib
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from tables.realtime.socket import Application

_UNUSED = ["ext", "htmax-*", "htmx-2*", "htmx-4.js", "django-htmx.js"]


class HashedOnceCollected(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        # Pages still render where no server has started, as in a test or a shell.
        return super().stored_name(name) if self.hashed_files else name


def collect() -> None:
    digest = hashlib.sha256()
    for name, storage in sorted(
        (each for finder in get_finders() for each in finder.list(_UNUSED)), key=lambda each: each[0]
    ):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / "collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=True, ignore_patterns=_UNUSED, verbosity=0)
        stamp.write_text(digest.hexdigest())


def with_collected_files(application: Application) -> Application:
    collect()
    served = ServeStaticASGI(
        application,
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    )
    return cast(Application, served)
