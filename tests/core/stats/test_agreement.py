import json
from statistics import mode

import numpy as np
import pytest

from evidencepack.core.stats.agreement import cohen_kappa, confusion, marks
from tests.support.environment import cases, sample

UNWEIGHTED = [c for c in cases("statistics") if c["method"] == "cohen_kappa" and c["inputs"]["weights"] == "none"]


def pandalm(name):
    path = f"test-sets/pandalm/{name}.json"
    expected = json.loads(sample("expected.json").read_text())
    return sorted(json.loads(sample(path).read_text()), key=lambda row: row["idx"]), expected["files"][path]


def annotators():
    return np.array([[row[f"annotator{n}"] for n in (1, 2, 3)] for row in pandalm("testset-v1")[0]])


@pytest.mark.parametrize("case", UNWEIGHTED, ids=lambda case: case["id"])
def test_kappa_matches_the_reference(case):
    kappa = cohen_kappa(np.array(case["inputs"]["table"]))
    assert kappa == pytest.approx(case["expected"]["kappa"], abs=case["tolerance"])


@pytest.mark.parametrize("table", [[[0, 0], [0, 0]], [[0, 0], [0, 7]]])
def test_kappa_is_undefined_when_chance_explains_everything(table):
    assert cohen_kappa(np.array(table)) is None


def test_rows_are_the_reference_and_an_unused_class_is_left_out_of_the_means():
    table = confusion(np.array([0, 0, 1, 1]), np.array([0, 1, 1, 1]), 3)
    assert table.tolist() == [[1, 1, 0], [0, 2, 0], [0, 0, 0]]
    assert marks(table) == pytest.approx((3 / 4, 5 / 6, 3 / 4, 11 / 15))


@pytest.mark.parametrize(("model", "column"), [("gpt-3.5-turbo", "gpt_result"), ("pandalm-7b", "pandalm_result")])
def test_the_published_pandalm_figures_are_reproduced_on_three_classes(model, column):
    rows, expected = pandalm(f"{model}-testset-v1")
    # The publishers counted a malformed verdict as a tie.
    given = np.array([{"1": 1, "2": 2}.get(str(row[column]), 0) for row in rows])
    table = confusion(np.array([mode(row) for row in annotators().tolist()]), given, 3)
    found = {name: 100 * value for name, value in marks(table)._asdict().items()}
    assert found == pytest.approx(expected["recomputed"])
    assert found == pytest.approx(expected["published"], abs=0.005)
    assert cohen_kappa(table) == pytest.approx(expected["recomputed_cohen_kappa_with_majority"])


def test_the_kappas_between_pandalms_annotators_are_reproduced():
    given = annotators().T
    found = {f"{a + 1}-{b + 1}": cohen_kappa(confusion(given[a], given[b], 3)) for a, b in ((0, 1), (0, 2), (1, 2))}
    assert found == pytest.approx(pandalm("testset-v1")[1]["recomputed_cohen_kappa"])
