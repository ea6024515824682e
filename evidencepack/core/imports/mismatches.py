"""Whether a result is about the system on offer."""

import re

from evidencepack.core.candidates import Candidate
from evidencepack.core.imports.results import ImportedResult

# Coarsest first: a 4-bit model still computes in 16 bits, and files state both.
_PRECISIONS = {
    name: re.compile(rf"(?<![a-z\d])(?:{spellings})(?![a-z\d])")
    for name, spellings in {
        **{f"{bits}-bit": rf"{bits}[ -]?bits?|(?:int|nf|(?:mx|nv)?fp){bits}|i?q{bits}(?:_[a-z\d]{{1,3}})*|w{bits}a\d+"
           for bits in (2, 3, 4, 5, 6, 8)},
        "bf16": "bf16|bfloat16",
        "fp16": "fp?16|float16|half",
        "fp32": "fp?32|float32",
    }.items()
}  # fmt: skip
_QUANTISED = re.compile(r"\b(?:awq|gptq|bnb)\b")
_UNQUANTISED = re.compile(r"none|no|unquanti[sz]ed|not quanti[sz]ed|full precision")
_DATE = re.compile(r"(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d)")
_WORD = re.compile(r"[^\W\d_]+|\d+|\+")
_SAYS_NOTHING = {"hf", "gguf", "awq", "gptq", "bnb", "v", "version", "model", "latest"}


def mismatches(result: ImportedResult, candidate: Candidate) -> list[str]:
    warnings = []
    names = [name for name in (result.model, result.model_version) if name]
    if names and not any(_same_model(name, candidate.model) for name in names):
        warnings.append(f"The file is about “{names[0]}”, but the model on offer is “{candidate.model}”.")
    tested = _precision(result.quantisation, result.model)
    offered = _precision(candidate.quantisation, candidate.model)
    if tested and offered and not (tested[0] in offered or offered[0] in tested):
        warnings.append(f"The quantisation tested is {tested[0]}, but the one on offer is {offered[0]}.")
    return warnings


def _precision(stated: str, model: str) -> list[str]:
    """Its name, then any precisions that a vague name may stand for."""
    text = f"{stated} {model}".lower()
    named = next((name for name, spellings in _PRECISIONS.items() if spellings.search(text)), "")
    if not named.endswith("bit") and (method := _QUANTISED.search(text)):
        return [method[0].upper(), *(name for name in _PRECISIONS if name.endswith("bit"))]
    if not named and _UNQUANTISED.fullmatch(stated.lower()):
        return ["none", "bf16", "fp16", "fp32"]
    return [named] if named else []


def _same_model(first: str, second: str) -> bool:
    """Makers' names, word order and punctuation may differ. A size, a version or a word such as “mini” may not."""
    first, second = first.lower(), second.lower()
    dates = [{date.replace("-", "") for date in _DATE.findall(name)} for name in (first, second)]
    if all(dates) and dates[0] != dates[1]:
        return False
    (first_owner, first_words), (second_owner, second_words) = _split(first), _split(second)
    fewer, more = sorted((set(words) - _SAYS_NOTHING for words in (first_words, second_words)), key=len)
    numbers = [[word for word in words if word.isdigit()] for words in (first_words, second_words)]
    return numbers[0] == numbers[1] and fewer <= more <= fewer | first_owner | second_owner


def _split(name: str) -> tuple[set[str], list[str]]:
    """The words of `owner/` or `provider:`, and those of the name itself."""
    for pattern in (_DATE, *_PRECISIONS.values()):
        name = pattern.sub(" ", name)
    parts = re.fullmatch(r"(.*/|(?:[a-z]+:)+(?=[a-z]))?(.*)", name.rstrip("/"), re.DOTALL)
    owner, own = parts.groups("") if parts else ("", name)
    return set(_WORD.findall(owner)), _WORD.findall(own)
