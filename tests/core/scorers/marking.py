from evidencepack.core.items import Answer, Item
from evidencepack.core.scorers import Scoring, score_answers


def scored(scorer, targets, output, *, choices=(), question="", tolerance=0, **answer):
    """The score of one output against one item."""
    item = Item("1", question, (targets,) if isinstance(targets, str) else targets, tuple(choices))
    (score,) = score_answers([item], [Answer("1", output, **answer)], Scoring(scorer=scorer, tolerance=tolerance))
    return score


def keyed(*targets, choices=()):
    """A test set with these keys, numbered from 1."""
    return [Item(str(number), "", (target,), tuple(choices)) for number, target in enumerate(targets, 1)]
