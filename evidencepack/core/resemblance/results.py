"""What a comparison of two sets of items found, as figures and as sentences. Pages need no NumPy to show it."""

from evidencepack.core.documents import Document
from evidencepack.core.wording import count, listed, percent, quoted


class Lengths(Document):
    """Words in an input and its context: the tenth percentile, the median and the ninetieth."""

    short: int
    median: int
    long: int

    def __str__(self) -> str:
        spread = f" (most have {self.short:,} to {self.long:,})" if self.short < self.long else ""
        return count(self.median, "word") + spread


class Share(Document):
    name: str
    share: float


class Profile(Document):
    items: int
    lengths: Lengths
    answer_types: list[Share]
    """Commonest first. Empty where no item has an answer."""
    category_column: str
    categories: list[Share]
    """Commonest first, with any long tail as one last entry. Empty where no column holds categories."""


class Vocabulary(Document):
    shared: float
    """The share of the test set's different words that occur in the sample."""
    within_test_set: float | None
    """The yardstick: the same share for half of the test set, against as much of its other half as the sample holds."""
    missing: list[str]
    """The test set's commonest words that the sample never uses."""


class Excerpt(Document):
    id: str
    input: str
    answer: str


class ItemPair(Document):
    benchmark: Excerpt
    held_out: Excerpt


class NearDuplicate(ItemPair):
    likeness: float


class Resemblance(Document):
    """It quotes held-out items, so it is for the committee's eyes only."""

    benchmark: Profile
    held_out: Profile
    vocabulary: Vocabulary
    shared_categories: float | None
    """The share of held-out items whose category the sample also names. None unless both sets have categories."""
    examples: list[ItemPair]
    """A short, a typical and a long item of each set."""
    near_duplicate_ids: list[str]
    closest_pairs: list[NearDuplicate]
    """The closest of the near duplicates."""

    @property
    def near_duplicates(self) -> int:
        return len(self.near_duplicate_ids)

    @property
    def sentences(self) -> dict[str, str]:
        """Each finding under its heading."""
        return {
            "Input lengths": f"A typical input has {self.benchmark.lengths} in the benchmark’s sample, and "
            f"{self.held_out.lengths} in the test set.",
            "Vocabulary": self._vocabulary(),
            "Answer types": self._answer_types(),
            "Category mix": self._categories(),
            "Near duplicates": self._near_duplicates(),
        }

    def _vocabulary(self) -> str:
        words = self.vocabulary
        parts = [f"The sample uses {percent(words.shared)} of the test set’s different words."]
        if words.missing:
            parts.append(f"It never uses {quoted(words.missing, 'or', most=len(words.missing))}.")
        if words.within_test_set is not None:
            parts.append(f"For scale, one part of the test set uses {percent(words.within_test_set)} of another’s.")
        return " ".join(parts)

    def _answer_types(self) -> str:
        return " ".join(
            f"In the {name}: {_mix(profile.answer_types)}." if profile.answer_types else f"The {name} gives no answers."
            for name, profile in self._profiles
        )

    def _categories(self) -> str:
        parts = [
            f"In the {name}, by {profile.category_column}: {_mix(profile.categories)}."
            if profile.categories
            else f"The {name} names no categories."
            for name, profile in self._profiles
        ]
        if self.shared_categories is not None:
            parts.append(f"{percent(self.shared_categories)} of the test set is in a category that the sample names.")
        return " ".join(parts)

    def _near_duplicates(self) -> str:
        sample = f"the sample’s {count(self.benchmark.items, 'item')}"
        if not self.near_duplicates:
            return f"No held-out item nearly duplicates any of {sample}. The rest of the benchmark was not checked."
        verb = "duplicates" if self.near_duplicates == 1 else "duplicate"
        return (
            f"{self.near_duplicates:,} of {count(self.held_out.items, 'held-out item')} nearly {verb} one of {sample}. "
            "Such items may be in a candidate’s training data, which would flatter its local result."
        )

    @property
    def _profiles(self) -> list[tuple[str, Profile]]:
        return [("sample", self.benchmark), ("test set", self.held_out)]


def _mix(shares: list[Share]) -> str:
    return listed([f"{each.name} ({percent(each.share)})" for each in shares])
