"""This module stores uploaded pictures.

In either place, one that is saved in a transaction goes again if that rolls back.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile, File
from django.core.files.storage import FileSystemStorage, Storage
from django.db import connection

from zurpg_site.models import Upload


class InFolder(FileSystemStorage):
    """Keeps pictures in the data folder, beside SQLite."""

    def _save(self, name: str, content: "File[bytes]") -> str:
        file = Path(self.path(name))
        file.parent.mkdir(parents=True, exist_ok=True)
        out = file.open("xb")
        try:
            with out:
                out.writelines(content.chunks())
                out.flush()
                os.fsync(out.fileno())  # before the row that names it
        except OSError:
            file.unlink()
            raise
        database: Any = connection
        database.on_rollback(partial(self.delete, name))
        return name

    def contents(self, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Yields the name and bytes of each that exists, in order of their names."""
        for name in sorted(set(names)):
            with suppress(FileNotFoundError):
                yield name, Path(self.path(name)).read_bytes()


class InDatabase(Storage):
    """Keeps pictures in PostgreSQL, since machines that share a database share no folder."""

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        if not (upload := Upload.objects.filter(name=name).first()):
            raise FileNotFoundError(name)
        return ContentFile(bytes(upload.content), name)

    def _save(self, name: str, content: "File[bytes]") -> str:
        return Upload.objects.create(name=name, content=content.read()).name

    def contents(self, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        for upload in Upload.objects.filter(name__in=set(names)).order_by("name").iterator(20):
            yield upload.name, bytes(upload.content)

    def exists(self, name: str) -> bool:
        return Upload.objects.filter(name=name).exists()

    def delete(self, name: str) -> None:
        Upload.objects.filter(name=name).delete()
