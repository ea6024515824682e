from dataclasses import dataclass

from django.db import models

from apps.audit.models import Record


@dataclass(frozen=True)
class Attachment:
    """A file on its way in or out."""

    name: str
    content: bytes


class StoredFile(Record):
    name = models.CharField(max_length=255)
    sha256 = models.CharField(max_length=64)
    blob = models.FileField()

    def __str__(self) -> str:
        return self.name

    def read(self) -> Attachment:
        with self.blob.open("rb") as file:
            return Attachment(self.name, file.read())
