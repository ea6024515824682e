import io

import openpyxl
import pytest

from evidencepack.core.claims import Direction, Scale
from tests.support.result_files import refusal, results_of

HEADER = "model;benchmark;metric;value\n"


def figures(content):
    return [(result.model, result.benchmark, result.metric, result.value) for result in results_of(content)]


def test_a_row_may_hold_all_four_fields():
    cells = {
        **{"Model": "Heron", "Benchmark": "Quiz", "Benchmark version": "1.10", "Task": "anatomy", "Split": "test"},
        **{"Items": "1,200", "Model version": "2.1", "Configuration": "no tools", "Shots": "5", "Hardware": "one GPU"},
        **{"Quantization": "bf16", "Decoding": "greedy", "Metric": "accuracy", "Scoring rule": "One point each."},
        **{"Scale": "0-100", "Direction": "Higher is better", "Score": "80", "Standard error": "1.2"},
        **{"Relevance": "Short questions", "Source": "Our report"},
    }
    [result] = results_of("\t".join(cells) + "\n" + "\t".join(cells.values()))
    assert (result.undisclosed, result.warnings) == ([], [])
    assert (result.version, result.items, result.configuration) == ("1.10", 1200, "no tools; 5-shot")
    assert (result.value, result.stderr, result.scale, result.direction) == (80, 1.2, Scale.PERCENT, Direction.HIGHER)


@pytest.mark.parametrize(
    ("typed", "value", "scale"),
    [
        ("0.9", 0.9, None),
        ("90", 90, None),
        ("0.9%", 0.9, Scale.PERCENT),
        ("85,3 %", 85.3, Scale.PERCENT),
        ("**85.3**", 85.3, None),
        ("85.3 ± 0.4", 85.3, None),
        ("−0,25", -0.25, None),
        ("12,345.6", 12345.6, None),
    ],
)
def test_only_a_per_cent_sign_settles_the_scale(typed, value, scale):
    [result] = results_of(f"{HEADER}Heron;Quiz;score;{typed}\n")
    assert (result.value, result.scale) == (value, scale)


@pytest.mark.parametrize("typed", ["N/A", "", "NaN", "inf"])
def test_a_claim_without_a_figure_is_kept_with_a_warning(typed):
    [result] = results_of(f"{HEADER}Heron;Quiz;score;{typed}\n")
    assert result.value is None
    assert result.warnings


def test_unclear_figures_are_refused_with_their_rows():
    message = refusal(f"{HEADER}Heron;Quiz;score;high\nHeron;Arena;Elo;1,234\n", "claims.csv")
    assert "claims.csv, row 2: The value “high” is not a number." in message
    assert "row 3: The value “1,234” could have a decimal comma or a thousands separator" in message


def test_a_point_among_decimal_commas_may_separate_thousands():
    assert "row 3: The value “1.287”" in refusal(f"{HEADER}Heron;Quiz;F1;85,3\nHeron;Arena;Elo;1.287\n")


def test_a_title_empty_rows_a_total_and_a_footnote_change_nothing():
    content = f"Fictional results;;;\n;;;\n{HEADER}\nHeron;Quiz;F1;0.9\nTotal;;;0.9\nRun in May;;;\n"
    assert figures(content) == [("Heron", "Quiz", "F1", 0.9)]


def test_a_leaderboard_skips_gaps_and_columns_that_are_no_scores():
    content = "Rank,Model,Params (B),Quiz (5-shot),Exam (%),Licence\n1,Heron,7,0.9,70,MIT\n2,Egret,3,-,<60,MIT\n"
    assert figures(content) == [("Heron", "Quiz", "", 0.9), ("Heron", "Exam", "", 70), ("Egret", "Exam", "", None)]
    quiz, exam, unclear = results_of(content)
    assert (quiz.configuration, quiz.scale, exam.scale) == ("5-shot", None, Scale.PERCENT)
    assert unclear.warnings == ["The value “<60” is not a number."]


def test_columns_may_also_be_models_or_metrics():
    assert figures("Benchmark,Heron,Egret\nQuiz,1,2\n") == [("Heron", "Quiz", "", 1), ("Egret", "Quiz", "", 2)]
    assert figures("Model,Dataset,Precision,Recall\nHeron,Quiz,0.1,0.2\n") == [
        ("Heron", "Quiz", "Precision", 0.1),
        ("Heron", "Quiz", "Recall", 0.2),
    ]


def test_a_workbook_cell_shown_as_a_percentage_is_one():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["model", "benchmark", "metric", "value"])
    book.active.append(["Heron", "Quiz", "accuracy", 0.853])
    book.active["D2"].number_format = "0.0%"
    book.save(buffer)
    [result] = results_of(buffer.getvalue())
    assert (result.value, result.scale) == (85.3, Scale.PERCENT)


def test_rows_may_come_as_json():
    row = {"model": "Heron", "benchmark": "Quiz", "metric": "F1", "value": 0.9}
    assert figures([row]) == figures({"claims": [row]}) == figures(row) == [("Heron", "Quiz", "F1", 0.9)]


@pytest.mark.parametrize(
    "content",
    ["id,model,output,confidence\n1,Heron,yes,0.9\n", {"model": "Heron", "top_k": 40}, "model,owner\nHeron,us\n"],
)
def test_other_tables_with_a_model_column_are_not_claims(content):
    assert "not a result file or a table of benchmark scores" in refusal(content)


def test_two_value_columns_are_asked_about():
    assert "several columns for the value" in refusal("model,benchmark,value,Value\nHeron,Quiz,1,2\n")
