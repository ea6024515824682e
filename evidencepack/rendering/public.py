"""The public edition's sections. Each opens by saying what it withholds."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from evidencepack.core import wording
from evidencepack.core.analysis.results import Analysis
from evidencepack.core.narrative import Passage
from evidencepack.core.offers import OfferPart
from evidencepack.core.pack import stability, verdict
from evidencepack.core.pack.citations import cited, local_citations
from evidencepack.core.pack.document import Pack
from evidencepack.core.pack.local import Local
from evidencepack.core.pack.withheld import Withheld
from evidencepack.core.placement import Section
from evidencepack.rendering.costs import Costs
from evidencepack.rendering.results import Results
from evidencepack.rendering.sections import RenderedSection, render_sections


def render_public_sections(pack: Pack, withheld: Withheld) -> list[RenderedSection]:
    """Where the usual template would call a withheld figure unknown or undeclared, the section has its own."""
    local, own = pack.local, set()
    if withheld.points:
        own |= {Section.VERDICT, Section.STABILITY}
    if local.analysis and local.analysis.names.keys() & _hiding(withheld, OfferPart.PRICES, OfferPart.FACTS):
        own.add(Section.COST)
    usual = {each.section: each.html for each in render_sections(pack, set(Section) - own)}
    sections = []
    for section in Section:
        html = usual.get(section) or render_to_string(
            f"pack/editions/{section}.html", _context(section, local, withheld)
        )
        notice = render_to_string("pack/editions/withheld.html", {"notes": list(_notes(section, local, withheld))})
        sections.append(RenderedSection(section, SafeString(html.replace("</h2>", f"</h2>{notice}", 1))))
    return sections


def _hiding(withheld: Withheld, *parts: OfferPart) -> set[str]:
    return {key for part in parts for key in withheld.hiding(part)}


def _context(section: Section, local: Local, withheld: Withheld) -> dict[str, Any]:
    analysis, passage = local.analysis, local.passages.get(section, Passage())
    assert analysis, "Only a section with results has a template of its own"
    results = Results(local, analysis)
    cards = {each.candidate: each for each in analysis.standings}
    return {
        "section": section,
        "local": local,
        "results": results,
        "words": passage.text,
        "cited": cited(passage, local_citations(local)),
        "decision_sentence": verdict.decision_sentence(local),
        "departure": withheld.departure,
        "gates_sentence": stability.gates_sentence(analysis) if analysis.standings[0].gates else "",
        "scorecards": [
            (each.name, cards[each.key], each.key in withheld.hiding(OfferPart.PRICES)) for each in results.ranked
        ],
        "costs": Costs(replace(results, analysis=_costs_of_the_rest(analysis, withheld.hiding(OfferPart.PRICES)))),
        "facts": _facts(Costs(results), withheld.hiding(OfferPart.FACTS)),
    }


def _facts(costs: Costs, hidden: set[str]) -> list[tuple[str, list[str]]]:
    """Each candidate's facts in words, and none at all where they are withheld."""
    declared = dict(costs.facts)
    rows = [(row.name, [] if row.result.key in hidden else declared.get(row.name, [""] * 4)) for row in costs.rows]
    return rows if declared or hidden else []


def _costs_of_the_rest(analysis: Analysis, hidden: set[str]) -> Analysis:
    costs = analysis.details.costs
    costs = costs.model_copy(update={"candidates": [each for each in costs.candidates if each.candidate not in hidden]})
    return analysis.model_copy(update={"details": analysis.details.model_copy(update={"costs": costs})})


def _notes(section: Section, local: Local, withheld: Withheld) -> Iterator[str]:
    def who(part: OfferPart) -> str:
        return wording.listed([name for key, name in local.names.items() if key in withheld.hiding(part)])

    prices = withheld.hiding(OfferPart.PRICES) and who(OfferPart.PRICES)
    if section is Section.VERDICT and withheld.points:
        yield f"Total points, leads and the reasons that rest on them, which would give away the price of {prices}."
    elif section is Section.CANDIDATES:
        for each in withheld.confidences:
            parts = wording.listed([part.label.lower() for part in each.parts])
            yield f"For {local.names[each.candidate]}: {parts}. The reason given: “{each.because}”"
    elif section is Section.FAILURES and withheld.examples:
        yield f"{wording.count(withheld.examples, 'example')} of answers, which would disclose test items."
    elif section is Section.COST and prices:
        yield f"The price of {prices}, and every cost that follows from it. Costs here are those of the rest."
    elif section is Section.STABILITY and withheld.points:
        yield f"Points for price and totals of {prices}, the leads, and what it would take to change the result."
    elif section is Section.LIMITS and prices:
        yield f"The cost of {prices}. If it is called unknown here, the audit edition may hold it."
    elif section is Section.PROCESS:
        yield "People’s names and declared interests, and the attached chain and evidence. The audit edition has them."
