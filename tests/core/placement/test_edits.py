import pytest

from evidencepack.core.placement import find_scores, move_out, withhold


@pytest.mark.parametrize(
    ("text", "kept", "moved"),
    [
        (
            "It is cheap. It got approx. 85.5% on MMLU. We like it.",
            "It is cheap. We like it.",
            "It got approx. 85.5% on MMLU.",
        ),
        ("It is cheap. It tops MMLU.\n\nWe like it.", "It is cheap.\n\nWe like it.", "It tops MMLU."),
        ("It is cheap. **MMLU: 85%.** We like it.", "It is cheap. We like it.", "**MMLU: 85%.**"),
        ("Reasons:\n- price\n- 85% on MMLU\n- support", "Reasons:\n- price\n- support", "- 85% on MMLU"),
        ("It tops MMLU. It is cheap. It tops GPQA.", "It is cheap.", "It tops MMLU. It tops GPQA."),
        ("It tops MMLU", "", "It tops MMLU"),
        ("It is cheap.", "It is cheap.", ""),
        ("", "", ""),
    ],
)
def test_whole_sentences_move_and_the_rest_keeps_its_shape(text, kept, moved):
    assert move_out(text, find_scores(text)) == (kept, moved)


def test_withholding_replaces_only_the_figures_and_ranks():
    text = "Harbor 70B is #1 on GPQA, scores 85.5 % on MMLU and needs 2 GPUs."
    assert withhold(text, find_scores(text)) == (
        "Harbor 70B is [benchmark score withheld] on GPQA, scores [benchmark score withheld] on MMLU and needs 2 GPUs."
    )
