"""The plan's rules of process: when bids are due, who must approve, and what losing vendors are told."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field, NaiveDatetime, ValidationInfo, field_validator

from evidencepack.core.documents import Choice, Document, Line, Prose


@cache
def _zones() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones()}


class Procedure(Document):
    time_zone: Line = Field("UTC", title="Time zone", description="For example Europe/Berlin or America/New_York.")
    deadline: NaiveDatetime | None = Field(
        None,
        title="Deadline for submissions",
        description="In that time zone. Bids cannot be opened before it. Without one, the chair chooses when to close.",
    )
    quorum: int | None = Field(
        None, ge=1, le=100, title="Approvals needed to issue the pack", description="Leave it empty for a majority."
    )
    reveals_winners_points: bool = Field(False, title="Tell losing vendors the winner's points in their debrief")

    @field_validator("time_zone")
    @classmethod
    def _is_known(cls, name: str) -> str:
        if known := _zones().get(name.casefold().replace(" ", "_")):
            return known
        raise ValueError(f"“{name}” is not a time zone. Name a region and a city, such as Europe/Berlin.")

    @field_validator("deadline")
    @classmethod
    def _happens_once(cls, deadline: datetime | None, info: ValidationInfo) -> datetime | None:
        if deadline and not 2000 <= deadline.year <= 2200:
            raise ValueError("Enter a year in four digits, such as 2030.")
        if deadline and "time_zone" in info.data:
            local = deadline.replace(tzinfo=ZoneInfo(info.data["time_zone"]))
            if local.utcoffset() != local.replace(fold=1).utcoffset():
                raise ValueError("The clocks change then, so that time happens twice or not at all. Choose another.")
        return deadline

    @property
    def closes_at(self) -> datetime | None:
        return self.deadline and self.deadline.replace(tzinfo=ZoneInfo(self.time_zone)).astimezone(UTC)

    @property
    def deadline_in_words(self) -> str:
        due = self.deadline
        return f"{due.day} {due:%B %Y at %H:%M}, {self.time_zone} time" if due else ""

    def approvals_needed(self, committee: int) -> int:
        return min(self.quorum or committee // 2 + 1, committee)


class Interest(Choice):
    NONE = "none", "I have no interest in any of these bidders"
    DECLARED = "declared", "I have an interest, but it does not affect my judgement"
    CONFLICT = "conflict", "I have a conflict, and step back from this procurement"


class Declaration(Document):
    interest: Interest = Field(
        title="Do you have an interest in a bidder?", description="Money, work, family or friends."
    )
    details: Prose = Field("", title="What is it?", description="The pack prints this.", validate_default=True)

    @field_validator("details")
    @classmethod
    def _describes_any_interest(cls, details: str, info: ValidationInfo) -> str:
        if not details and info.data.get("interest", Interest.NONE) is not Interest.NONE:
            raise ValueError("Say what the interest is.")
        return details


class Stance(Choice):
    APPROVE = "approve", "I approve sections 1 to 10 as a fair record of the evidence and the decision"
    DISSENT = "dissent", "I dissent"


class SignOff(Document):
    stance: Stance = Field(title="Do you approve the pack?")
    reason: Prose = Field(
        "", title="Reason", description="Needed for a dissent. The pack prints it.", validate_default=True
    )
    fingerprint: Line = Field(
        title="Fingerprint", description="Of sections 1 to 10 and their evidence, as you read them."
    )

    @field_validator("reason")
    @classmethod
    def _explains_a_dissent(cls, reason: str, info: ValidationInfo) -> str:
        if not reason and info.data.get("stance") is Stance.DISSENT:
            raise ValueError("Say why you dissent.")
        return reason
