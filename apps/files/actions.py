from collections.abc import Sequence
from functools import partial

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from apps.files.models import Attachment, StoredFile
from evidencepack.core.digests import file_digest
from evidencepack.core.errors import InputError

MEGABYTE = 1_000_000
UPLOAD_LIMIT = 100 * MEGABYTE


def receive(upload: "UploadedFile[bytes] | None") -> Attachment:
    if upload is None:
        raise InputError("Choose a file.", field="file")
    if not upload.size:
        raise InputError(f"{upload.name} is empty.", field="file")
    if upload.size > UPLOAD_LIMIT:
        raise InputError(f"{upload.name} is larger than the limit of {UPLOAD_LIMIT // MEGABYTE} MB.", field="file")
    return Attachment(str(upload.name), upload.read())


def receive_all(uploads: "Sequence[UploadedFile[bytes]]") -> list[Attachment]:
    if sum(upload.size or 0 for upload in uploads) > UPLOAD_LIMIT:
        raise InputError(f"Together these files are over the limit of {UPLOAD_LIMIT // MEGABYTE} MB.", field="file")
    return [receive(upload) for upload in uploads] or [receive(None)]


def store(attachment: Attachment) -> StoredFile:
    stored = StoredFile(name=attachment.name, sha256=file_digest(attachment.content))
    # The sender's file name never reaches the disk.
    stored.blob.save(stored.id.hex, ContentFile(attachment.content))
    return stored


def discard(stored: StoredFile) -> None:
    """Remove a file that never became evidence."""
    transaction.on_commit(partial(stored.blob.storage.delete, str(stored.blob.name)))
    stored.delete()
