import pytest

from evidencepack.core.documents import parse
from evidencepack.core.endpoints import Endpoint
from evidencepack.core.errors import InputError

BASE = {"url": "https://models.example/v1", "model": "m"}


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"url": "models.example/v1"}, "url", "starts with https://"),
        ({"url": "file:///etc/passwd"}, "url", "starts with https://"),
        ({"url": "https://models.example:port/v1"}, "url", "starts with https://"),
        ({"url": "https://me:hunter2@models.example/v1"}, "url", "Take the key"),
        ({"url": "https://models.example/v1?api-key=hunter2"}, "url", "Take the key"),
        ({"model": ""}, "model", "Name the model"),
        ({"input_price": 1}, "output_price", "both prices"),
        ({"spending_limit": 5}, "spending_limit", "needs the prices"),
        ({"protocol": "anthropic", "temperature": 1.5}, "temperature", "0 to 1"),
        ({"protocol": "json", "request_template": '{"q": {prompt}}'}, "request_template", "inside quotes"),
        ({"protocol": "json", "request_template": '{"q": "hello"}'}, "request_template", "Put {prompt}"),
        ({"protocol": "json", "key_header": "X-Key: hunter2"}, "key_header", "name alone"),
        ({"protocol": "json", "input_price": 1, "output_price": 1, "spending_limit": 1}, "spending_limit", "no tokens"),
        ({"concurrency": 513}, "concurrency", "512 or less"),
    ],
)
def test_a_wrong_field_is_named_with_its_cause_and_no_secret_is_repeated(fields, field, message):
    with pytest.raises(InputError) as refusal:
        parse(Endpoint, BASE | fields)
    [problem] = refusal.value.problems
    assert problem.field == field
    assert message in problem.message
    assert "hunter2" not in problem.message


def test_cost_follows_the_prices_and_is_unknown_without_them():
    priced = Endpoint(**BASE, input_price=3, output_price=15)
    assert priced.cost(2000, 100) == pytest.approx(0.0075)
    assert priced.cost(2000, None) is None
    assert Endpoint(**BASE).cost(2000, 100) is None


def test_an_endpoint_opens_as_it_was_stored():
    endpoint = Endpoint(**BASE, temperature=None, input_price=0, output_price=0, spending_limit=0)
    assert parse(Endpoint, endpoint.as_json()) == endpoint
