from django.core.files.base import ContentFile, File
from django.core.files.storage import Storage

from zurpg_site.models import Upload


class InDatabase(Storage):
    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        if not (upload := Upload.objects.filter(name=name).first()):
            raise FileNotFoundError(name)
        return ContentFile(bytes(upload.content), name)

    def _save(self, name: str, content: "File[bytes]") -> str:
        return Upload.objects.create(name=name, content=content.read()).name

    def exists(self, name: str) -> bool:
        return Upload.objects.filter(name=name).exists()

    def delete(self, name: str) -> None:
        Upload.objects.filter(name=name).delete()
