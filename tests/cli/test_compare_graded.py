import json

import pytest

from tests.support.environment import evidencepack


@pytest.fixture
def compare(tmp_path):
    def run(*options, **candidates):
        """Each candidate is a list of rows: the item's number, the judge's verdict and a person's."""
        (tmp_path / "items.csv").write_text("id,input\n" + "".join(f"{n},Question {n}\n" for n in range(400)))
        for name, rows in candidates.items():
            lines = "".join(f"{n},An answer,{judge},{human}\n" for n, judge, human in rows)
            (tmp_path / f"{name}.csv").write_text("id,output,judge,human\n" + lines)
        files = [f"--answers={name}={name}.csv" for name in candidates]
        done = evidencepack("compare", "items.csv", "--scorer", "graded", *files, *options, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def rows(judge, human, sample, items=400):
    return [(n, judge[n % 4], human[n % 4] if n in sample else "") for n in range(items)]


def test_scores_and_pairs_are_corrected_although_people_checked_other_rows_for_each(compare):
    candidates = {"a": rows("1110", "1110", range(100)), "b": rows("1110", "1000", range(200, 280))}
    found = json.loads(compare("--json", **candidates))
    assert [each["score"] for each in found["candidates"]] == pytest.approx([0.75, 0.25])
    assert (found["pairs"][0]["difference"], found["pairs"][0]["separated"]) == (pytest.approx(0.5), True)
    assert "The judge against people" in compare(**candidates)


def test_missing_answers_score_zero_although_no_sample_of_rows_can_hold_them(compare):
    (found,) = json.loads(compare("--json", a=rows("1100", "1110", range(40), items=200)))["candidates"]
    assert (found["score"], found["missing"]) == (pytest.approx(0.375), 200)


def test_without_human_labels_the_judge_is_called_unchecked(compare):
    text = " ".join(compare(a=rows("1110", "", ())).split())
    assert "by an unchecked judge: 75%" in text
    assert "not enough evidence" in text
