"""Renders the pack's sections, for web pages and print alike, and decides what each template is handed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from evidencepack.core.narrative import Passage
from evidencepack.core.pack import verdict
from evidencepack.core.pack.citations import cited, claim_citations, local_citations
from evidencepack.core.pack.document import Pack
from evidencepack.core.pack.limits import limits_of
from evidencepack.core.pack.local import Local
from evidencepack.core.placement import Section
from evidencepack.core.signing import attachments
from evidencepack.rendering.accuracy import Accuracy
from evidencepack.rendering.classes import Classes
from evidencepack.rendering.confidence import Confidence
from evidencepack.rendering.costs import Costs
from evidencepack.rendering.failures import Failures
from evidencepack.rendering.results import Results
from evidencepack.rendering.rubrics import rubric_views
from evidencepack.rendering.side_sets import SideSets

_VIEWS = {
    "accuracy": Accuracy,
    "classes": Classes,
    "confidence": Confidence,
    "failures": Failures,
    "side_sets": SideSets,
    "costs": Costs,
}


@dataclass(frozen=True)
class RenderedSection:
    section: Section
    html: SafeString
    """A `section` element, headed by an h2, whose id is `section-` and the section's value."""


def render_sections(pack: Pack, only: Collection[Section] | None = None) -> list[RenderedSection]:
    """In the pack's order. Embed them in an element of class `pack`, on a page that loads tokens.css and pack.css."""
    local = _local_context(pack.local)
    return [
        RenderedSection(section, render_to_string(f"pack/sections/{section}.html", local | _context(section, pack)))
        for section in Section
        if only is None or section in only
    ]


def _local_context(local: Local) -> dict[str, Any]:
    analysis = local.analysis
    results = Results(local, analysis) if analysis and analysis.candidates else None
    return {
        **{name: view(results) for name, view in _VIEWS.items() if results},
        "local": local,
        "names": local.names,
        "results": results,
        "rubrics": rubric_views(local),
        "decision_sentence": verdict.decision_sentence(local),
        "departure": verdict.departure(local),
        "limits": lambda: limits_of(local),
        "attachments": attachments,
    }


def _context(section: Section, pack: Pack) -> dict[str, Any]:
    """Only a section that the placement rules leave open is handed the claims."""
    if section.is_closed:
        context = _passage_context(section, pack.local.passages, pack.local, {})
    else:
        corroboration = pack.corroboration
        passages = corroboration.passages if corroboration else {}
        context = _passage_context(section, passages, pack.local, claim_citations(corroboration))
        context["corroboration"] = corroboration
    if section is Section.PROCESS:
        context |= {"process": pack.process, "chain_head": pack.chain_head, "chain_length": pack.chain_length}
    return context


def _passage_context(
    section: Section, passages: Mapping[Section, Passage], local: Local, claims: dict[str, str]
) -> dict[str, Any]:
    passage = passages.get(section, Passage())
    evidence = cited(passage, local_citations(local) | claims) if passage.citations else []
    return {"section": section, "words": passage.text, "cited": evidence}
