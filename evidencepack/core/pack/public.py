"""The public edition: the same document, with no test items, answers, personal names or confidential fields."""

import re
from collections.abc import Collection, Iterable, Mapping

from evidencepack.core.offers import Offer
from evidencepack.core.pack import verdict
from evidencepack.core.pack.confidences import Confidences
from evidencepack.core.pack.document import Edition, Pack
from evidencepack.core.pack.redaction import WITHHELD, Rewrite, any_of, quoted_in, rewritten, texts_in, without
from evidencepack.core.pack.withheld import Confidence, Withheld

NAME_WITHHELD = "[name withheld]"

_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_WORD = re.compile(r"[^\W\d_]{2,}")
_COMMITTEES_WORDS = ("text", "reason", "conditions", "why_not", "sentence", "question", "before", "after")
_PEOPLES_WORDS = (*_COMMITTEES_WORDS, "answer", "because")


def public_edition(
    pack: Pack, *, audit_fingerprint: str, offers: Mapping[str, Offer], people: Collection[str], secrets: Iterable[str]
) -> Pack:
    """`offers` go by candidate's key. `secrets` are the texts of items and answers, which authors may have quoted."""
    confidences = Confidences(pack.local, offers)
    withheld = Withheld(
        examples=len(pack.local.examples),
        confidences=[
            Confidence(candidate=key, parts=offer.confidential, because=offer.confidential_because)
            for key, offer in confidences.offers.items()
        ],
        points=confidences.hide_points,
        departure=verdict.departure(pack.local),
    )
    local = confidences.kept()
    # The analysis holds nobody's own words, and its labels and slices must stay as they are.
    words = pack.model_copy(
        update={"local": local.model_copy(update={"analysis": None, "examples": []}), "withheld": withheld}
    )
    words = _without_confidential_figures(words, confidences.without_figures)
    hidden = quotations(words, secrets, but=local.analysis) | confidences.phrases
    words = _without_people(rewritten(words, without(hidden, re.IGNORECASE)), people)
    return words.model_copy(
        update={
            "edition": Edition.PUBLIC,
            "audit_fingerprint": audit_fingerprint,
            "local": words.local.model_copy(update={"analysis": local.analysis}),
        }
    )


def quotations(part: object, secrets: Iterable[str], *, but: object) -> set[str]:
    """The items and answers that are quoted in it. A class's label is an answer too, but is published."""
    return quoted_in("\n".join(texts_in(part)), secrets) - {text.rstrip(".?!") for text in texts_in(but)}


def _without_confidential_figures(pack: Pack, rewrite: Rewrite) -> Pack:
    """The plan was published before any offer was made, and a vendor's response cannot know a rival's price."""
    local = pack.local
    changed = rewritten(pack, str, **dict.fromkeys(_PEOPLES_WORDS, rewrite))
    plan = local.plan and changed.local.plan and changed.local.plan.model_copy(update={"plan": local.plan.plan})
    candidates = [
        record.model_copy(update={"responses": [each.model_copy(update={"text": own.text}) for each, own in responses]})
        for record, original in zip(changed.local.candidates, local.candidates, strict=True)
        for responses in [zip(record.responses, original.responses, strict=True)]
    ]
    return changed.model_copy(
        update={"local": changed.local.model_copy(update={"plan": plan, "candidates": candidates})}
    )


def _without_people(pack: Pack, people: Collection[str]) -> Pack:
    local = pack.local
    organisations = {local.buyer, *(each.vendor for each in local.candidates)}
    rules = [*local.plan.plan.gates, *local.plan.plan.criteria] if local.plan else []
    public = " ".join([local.title, *organisations, *local.names.values(), *(each.name for each in rules)])
    # "Okafor" alone still names someone. The words of "Quality lead" do not.
    proper = [words for words in map(_WORD.findall, people) if words and words[-1][0].isupper()]
    parts = {word for words in proper for word in words if word[0].isupper()}
    # People write "Dupont" for "Jean DUPONT".
    parts |= {word.title() for word in parts if len(word) > 3}
    private = {name for name in {*people, *parts} if len(name) > 1 and not any_of([name]).search(public)}
    without_names = without(private, mark=NAME_WITHHELD)
    in_any_case = without({name for name in private if " " in name}, re.I, NAME_WITHHELD)

    def in_text(text: str) -> str:
        return without_names(in_any_case(_EMAIL.sub(WITHHELD, text)))

    def of_person(name: str) -> str:
        return name if name in organisations else NAME_WITHHELD

    named = dict.fromkeys(("decided_by", "rater", "key_verified_by", "produced_by", "recipient"), of_person)
    # What someone declared as an interest, such as a relative's job, tells who they are.
    process = rewritten(pack.process, str, name=lambda _: NAME_WITHHELD, details=lambda _: WITHHELD)
    pack = pack.model_copy(update={"process": process})
    return rewritten(pack, in_text, **named, role=str, host=lambda _: WITHHELD, person_id=lambda _: WITHHELD)
