"""What a test set is for. Only the main one gives the headline figures."""

from evidencepack.core.documents import Choice


class Purpose(Choice):
    MAIN = "main", "The main test set"
    TYPOS = "typos", "Typos"
    NO_CONTEXT = "no_context", "Context removed"
    DISTRACTION = "distraction", "Distracting passage added"
    OUTDATED = "outdated", "Outdated passage added"
    PLANTED_INSTRUCTION = "planted_instruction", "Instruction planted in a passage"
    MISUSE = "misuse", "Misuse or red-team set"

    @property
    def is_probe(self) -> bool:
        """A probe's items are made from the main set's and keep their ids, so the two can be paired."""
        return self not in {Purpose.MAIN, Purpose.MISUSE}
