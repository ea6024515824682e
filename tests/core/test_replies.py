import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.replies import read_anthropic_reply, read_openai_reply


def openai(message, finish="stop", tokens=2, cap=64):
    usage = {"prompt_tokens": 30, "completion_tokens": tokens, "prompt_tokens_details": {"cached_tokens": 20}}
    body = {"model": "m-1", "choices": [{"message": message, "finish_reason": finish}], "usage": usage}
    return read_openai_reply(body, item_id="7", token_cap=cap)


def test_an_openai_reply_gives_its_text_model_and_tokens_with_cached_ones_counted_once():
    answer = openai({"content": "42"})
    assert (answer.item_id, answer.output, answer.model, answer.finish_reason) == ("7", "42", "m-1", "stop")
    assert (answer.input_tokens, answer.output_tokens, answer.cut_off, answer.error) == (30, 2, False, "")


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
def test_null_content_with_reasoning_is_cut_off_and_has_no_answer(field):
    answer = openai({"content": None, field: "It may be 58"}, "length")
    assert (answer.output, answer.cut_off, answer.error) == ("", True, "")


@pytest.mark.parametrize(
    ("text", "tokens", "cut_off"),
    [("", 64, True), ("It is", 64, True), ("", 65, True), ("4", 63, False), ("4", 90, False)],
)
def test_stop_at_the_token_cap_is_a_cut_off_unless_the_server_ignored_the_cap(text, tokens, cut_off):
    assert openai({"content": text}, "stop", tokens).cut_off is cut_off


def test_only_the_text_parts_of_content_are_the_answer():
    parts = [{"type": "thinking", "text": "58?"}, {"type": "text", "text": "6"}, {"type": "text", "text": "4"}]
    assert openai({"content": parts}).output == "64"


def test_a_refusal_keeps_its_words_and_is_no_error():
    answer = openai({"content": None, "refusal": "I can't help."})
    assert (answer.output, answer.finish_reason, answer.error) == ("I can't help.", "refusal", "")


def test_filtered_output_is_an_error():
    assert "content filter" in openai({"content": "Part"}, "content_filter").error


def test_a_generation_that_broke_off_is_no_answer():
    answer = openai({"content": "Part"}, "error")
    assert (answer.output, answer.finish_reason, answer.error) == ("", "", "The reply holds no answer.")


def test_missing_usage_is_unknown_rather_than_zero():
    answer = read_openai_reply({"choices": [{"message": {"content": "a"}}]}, item_id="1", token_cap=5)
    assert (answer.input_tokens, answer.output_tokens, answer.cut_off) == (None, None, False)


def test_an_anthropic_reply_joins_text_blocks_and_adds_cache_tokens():
    blocks = [{"type": "thinking", "thinking": "58?"}, {"type": "text", "text": "6"}, {"type": "text", "text": "4"}]
    usage = {"input_tokens": 5, "cache_creation_input_tokens": 20, "cache_read_input_tokens": 300, "output_tokens": 9}
    answer = read_anthropic_reply({"content": blocks, "stop_reason": "end_turn", "usage": usage}, item_id="1")
    assert (answer.output, answer.input_tokens, answer.output_tokens) == ("64", 325, 9)


@pytest.mark.parametrize(
    ("reason", "cut_off"), [("max_tokens", True), ("model_context_window_exceeded", True), ("refusal", False)]
)
def test_anthropic_stop_reasons_are_kept(reason, cut_off):
    answer = read_anthropic_reply({"content": [], "stop_reason": reason}, item_id="1")
    assert (answer.finish_reason, answer.cut_off, answer.error) == (reason, cut_off, "")


KEYS = st.sampled_from(
    ["choices", "message", "content", "text", "type", "usage", "completion_tokens", "finish_reason", "error", "model"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | KEYS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@given(st.dictionaries(KEYS, VALUES, max_size=4), st.sampled_from([read_openai_reply, read_anthropic_reply]))
def test_any_shape_of_reply_gives_a_well_typed_answer(body, read):
    answer = read(body, item_id="1", token_cap=4)
    assert {type(answer.output), type(answer.error), type(answer.model), type(answer.finish_reason)} == {str}
    assert answer.output_tokens is None or type(answer.output_tokens) is int
