import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.scorers import Scoring, check_key
from tests.core.scorers.marking import keyed, scored

ORDER = '{"city": "Turku", "qty": 4}'


@pytest.mark.parametrize(
    ("target", "output", "share"),
    [
        (ORDER, '{"city": " turku", "qty": 4.0, "extra": 1}', 1),
        (ORDER, f"Using {{braces}}, as in [1]: {ORDER} See [2].", 1),
        (ORDER, f'Draft: {{"city": "Oulu", "qty": 4}}\nFinal: {ORDER}', 1),
        (ORDER, f'{ORDER}\n{{"confidence": 0.9}}', 1),
        (ORDER, f'{{"result": {ORDER}}}', 1),
        (ORDER, '{"city": "Turku", "qty": "4"}', 0.5),
        (ORDER, '{"city": "Turku"}', 0.5),
        (ORDER, '{"city": "Turku", "qty": NaN}', 0.5),
        (ORDER, "{'city': 'Turku', 'qty': 4}", 0),
        (ORDER, f'{{"drafts": [{ORDER}, {{"city": "Ou', 0),
        ('{"paid": true}', '{"paid": 1}', 0),
        ('{"end": null, "qty": 4}', '{"qty": 4}', 0.5),
        ('{"end": null}', '{"end": null, "note": "I cannot find it"}', 1),
        ('{"id": 9007199254740993}', '{"id": 9007199254740992}', 0),
        ('{"a": {"b": 1, "c": 2}, "d": 3}', '{"a": {"b": 1}, "d": 3}', 2 / 3),
        ('{"a.b": 1}', '{"a": {"b": 1}}', 0),
        ('{"tags": ["x"]}', '{"tags": ["x", "y"]}', 0),
        ('{"tags": []}', '{"tags": []}', 1),
        ('[{"n": 1}, {"n": 2}]', '[{"n": 1}]', 0.5),
    ],
)
def test_the_score_is_the_share_of_the_keys_fields_that_match(target, output, share):
    assert scored("json", target, output).value == pytest.approx(share)


def test_the_reason_names_the_wrong_fields():
    score = scored("json", ORDER, '{"qty": 5, "city": "Turku"}')
    assert score.reason == "Fields right: 1 of 2. Wrong or missing: qty."
    assert score.extracted == '{"city": "Turku", "qty": 5}'


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("{city: Turku}", "not valid JSON: see character 2"),
        ("4", "not a JSON object"),
        ("{}", "not a JSON object with fields"),
        ("[" * 100 + "]" * 100, "nested more than 50"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=["unquoted", "number", "empty", "deep", "bottomless"],
)
def test_a_key_without_fields_to_compare_is_refused(target, cause):
    with pytest.raises(InputError, match=cause):
        check_key(keyed(target), Scoring(scorer="json"))
