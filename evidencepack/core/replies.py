"""Turn a model API's reply into an answer. Reasoning is never the answer, and no shape of reply raises."""

from collections.abc import Mapping
from typing import Any

from evidencepack.core.items import Answer

REFUSAL = "refusal"
CONTENT_FILTER = "content_filter"
TOKEN_CAP_REASONS = frozenset(
    {"length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded"}
)

_BROKEN_OFF = frozenset({"error", "abort"})
_ANTHROPIC_INPUTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_MOST_TOKENS = 10**9
_NAME_LIMIT = 200


def read_openai_reply(body: Mapping[str, Any], *, item_id: str, token_cap: int | None = None) -> Answer:
    """Read a chat completion. A body that holds none gives an answer with an error and no finish reason."""
    choices = body.get("choices")
    choice = _object(choices[0] if isinstance(choices, list) and choices else None)
    message, usage = _object(choice.get("message")), _object(body.get("usage"))
    finish_reason = _name(choice.get("finish_reason"))
    if finish_reason in _BROKEN_OFF or not (message or finish_reason or "text" in choice):
        return _no_answer(item_id, choice if choice.get("error") else body)
    output = _text(message.get("content", choice.get("text")))
    if refusal := _text(message.get("refusal")):
        output, finish_reason = refusal, REFUSAL
    answer = Answer(
        item_id,
        output,
        finish_reason=finish_reason,
        model=_name(body.get("model")),
        input_tokens=_count(usage.get("prompt_tokens")),
        output_tokens=_count(usage.get("completion_tokens")),
    )
    return _with_ending(answer, token_cap)


def read_anthropic_reply(body: Mapping[str, Any], *, item_id: str, token_cap: int | None = None) -> Answer:
    """Read a Messages reply. A body that holds none gives an answer with an error and no finish reason."""
    content, usage = body.get("content"), _object(body.get("usage"))
    finish_reason = _name(body.get("stop_reason"))
    if not (isinstance(content, list) or finish_reason):
        return _no_answer(item_id, body)
    inputs = [count for name in _ANTHROPIC_INPUTS if (count := _count(usage.get(name))) is not None]
    answer = Answer(
        item_id,
        _text(content),
        finish_reason=finish_reason,
        model=_name(body.get("model")),
        input_tokens=sum(inputs) if inputs else None,
        output_tokens=_count(usage.get("output_tokens")),
    )
    return _with_ending(answer, token_cap)


def _with_ending(answer: Answer, token_cap: int | None) -> Answer:
    if answer.finish_reason == CONTENT_FILTER:
        answer.error = "The endpoint's content filter blocked the answer."
    elif answer.finish_reason != REFUSAL:
        answer.cut_off = answer.finish_reason.lower() in TOKEN_CAP_REASONS or _stopped_at_cap(answer, token_cap)
    return answer


def _stopped_at_cap(answer: Answer, token_cap: int | None) -> bool:
    """Some servers say "stop" at the cap. Text that runs past it means that the server ignored the cap."""
    if token_cap is None or answer.output_tokens is None:
        return False
    return answer.output_tokens == token_cap or (answer.output_tokens > token_cap and not answer.output.strip())


def _no_answer(item_id: str, body: Mapping[str, Any]) -> Answer:
    error = body.get("error")
    said = _text(_object(error).get("message", error))
    return Answer(item_id, "", error=said or "The reply holds no answer.")


def _text(content: Any) -> str:
    """Content is a string, or a list of blocks of which only the text ones are the answer."""
    if isinstance(content, list):
        return "".join(_text(block.get("text")) for block in map(_object, content) if block.get("type") == "text")
    if isinstance(content, str):
        return content
    return str(content) if isinstance(content, int | float) else ""


def _object(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _name(value: Any) -> str:
    return value[:_NAME_LIMIT] if isinstance(value, str) else ""


def _count(value: Any) -> int | None:
    return int(value) if type(value) in (int, float) and 0 <= value <= _MOST_TOKENS else None
