from evidencepack.core.items import Answer
from evidencepack.core.judging.elsewhere import verdicts_and_labels
from evidencepack.core.judging.verdicts import Label


def test_the_columns_become_one_verdict_and_at_most_one_label_for_each_item():
    verdicts, labels = verdicts_and_labels(
        [
            Answer("plain", "", judge=1, human=0),
            Answer("plain", "", variant="terse", judge=0, human=1),
            Answer("repeated", "", judge=1),
            Answer("repeated", "", repeat=1, human=1),
            Answer("unjudged", "text"),
            Answer("failed", "", error="Timed out", judge=1, human=1),
        ]
    )
    assert [(each.item_id, each.rubric, each.value) for each in verdicts] == [
        ("plain", "", 1),
        ("repeated", "", 0.5),
        ("unjudged", "", None),
        ("failed", "", 0),
    ]
    assert labels == [Label("plain", "", 0, True), Label("repeated", "", 1, True), Label("failed", "", 0, True)]
