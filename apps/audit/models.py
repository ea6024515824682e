import uuid
from typing import Any

from django.db import models
from django.utils import timezone

from evidencepack.core.chain import Entry
from evidencepack.core.digests import about_digest, digest, new_salt
from evidencepack.core.documents import Document


class Record(models.Model):
    """Random ids, because counting ones would tell a reader how many sealed bids there are."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class CommittedRecord(Record):
    """A typed document whose salted digest goes into the audit chain."""

    content = models.JSONField()
    salt = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)

    class Meta:
        abstract = True

    @property
    def about(self) -> dict[str, Any]:
        """What the document is about, where it does not say so itself."""
        return {}

    @property
    def about_digest(self) -> str:
        return about_digest(**self.about)


def committed(document: Document) -> dict[str, Any]:
    """The field values of a `CommittedRecord` that holds this document."""
    content, salt = document.as_json(), new_salt()
    return {"content": content, "salt": salt, "digest": digest(content, salt)}


class AuditEntry(models.Model):
    chain = models.UUIDField()
    sequence = models.PositiveIntegerField()
    content = models.JSONField()
    sealed = models.BooleanField(help_text="Hidden for as long as submissions are.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chain", "sequence"], name="audit_chain_never_forks")]

    def __str__(self) -> str:
        return self.entry.summary

    @property
    def entry(self) -> Entry:
        return Entry.model_validate(self.content)
