"""How far two raters agree, for any number of classes."""

from typing import NamedTuple

import numpy as np

from evidencepack.core.stats.arrays import Codes


class Marks(NamedTuple):
    """Precision, recall and F1 are plain means over the classes that either rater used."""

    accuracy: float
    precision: float
    recall: float
    f1: float


def confusion(reference: Codes, given: Codes, classes: int) -> Codes:
    """A row for each of the reference's classes, and a column for each class given."""
    return np.bincount(reference * classes + given, minlength=classes**2).reshape(classes, classes)


def cohen_kappa(table: Codes) -> float | None:
    """None when chance alone would give full agreement: nothing was rated, or both raters always said the same."""
    total, by_chance = int(table.sum()), int(table.sum(axis=0) @ table.sum(axis=1))
    return None if by_chance == total**2 else (total * int(table.trace()) - by_chance) / (total**2 - by_chance)


def marks(table: Codes) -> Marks:
    """For a table that is not empty. A class that was never given has a precision of 0."""
    used = table.sum(axis=0) + table.sum(axis=1) > 0
    agreed, given, true = table.diagonal()[used], table.sum(axis=0)[used], table.sum(axis=1)[used]
    return Marks(
        accuracy=float(agreed.sum() / table.sum()),
        precision=float(np.mean(agreed / np.maximum(given, 1))),
        recall=float(np.mean(agreed / np.maximum(true, 1))),
        f1=float(np.mean(2 * agreed / (given + true))),
    )
