"""Puts a run's settings into words. Only settings known by name are copied, because keys and tokens lie among them."""

from collections.abc import Iterable

from evidencepack.core.claims import Direction, is_filler
from evidencepack.core.imports.nodes import Node

NOTHING_GENERATED = "does not apply: answers are scored by their likelihood, and no text is generated"

_DECODING = (
    *("do_sample", "temperature", "top_p", "top_k", "min_p", "num_beams", "best_of"),
    *("repetition_penalty", "frequency_penalty", "presence_penalty"),
    *("max_tokens", "max_new_tokens", "max_gen_toks", "max_completion_tokens", "max_output_tokens"),
    *("reasoning", "reasoning_effort", "reasoning_tokens", "enable_thinking"),
)
_QUANTISATION = ("quantization", "quantisation", "precision", "dtype", "torch_dtype", "model_dtype")
_QUANTISATION_SWITCHES = {"load_in_4bit": "4-bit", "load_in_8bit": "8-bit", "autogptq": "GPTQ", "gptqmodel": "GPTQ"}


def phrases(*parts: str) -> str:
    return "; ".join(dict.fromkeys(filter(None, parts)))


def labelled(label: str, text: str) -> str:
    return "" if is_filler(text) else f"{label} {text}"


def arguments(given: Node) -> Node:
    """Given as an object, or as `name=value,name=value`."""
    pairs = (pair.partition("=") for pair in given.text.split(","))
    return Node({name.strip(): value for name, _, value in pairs}) if given.text else given


def named_settings(names: Iterable[str], *sources: Node) -> str:
    """Where sources disagree, the first wins."""
    found = ((name, next(filter(None, (source[name].text for source in sources)), "")) for name in names)
    return phrases(*(f"{name} {text}" for name, text in found if text))


def decoding(*sources: Node) -> str:
    return named_settings(_DECODING, *sources)


def quantisation(*sources: Node) -> str:
    switches = [words for name, words in _QUANTISATION_SWITCHES.items() for source in sources if source[name].truth]
    named = [source[name].text.removeprefix("torch.") for name in _QUANTISATION for source in sources]
    return phrases(*switches, *(text for text in named if text.lower() not in ("auto", "none") and not is_filler(text)))


def shots(count: int | None) -> str:
    return "" if count is None else f"{count}-shot"


def exact_model(name: str, revision: str) -> str:
    """A branch name moves, so it pins nothing."""
    is_pinned = revision not in ("main", "external", "no_revision_available") and not is_filler(revision)
    return f"{name}, revision {revision}" if name and is_pinned else name


def direction(higher_is_better: bool | None) -> Direction | None:
    return None if higher_is_better is None else Direction.HIGHER if higher_is_better else Direction.LOWER
