"""Vendor-written text, made fit for a rater who must see no vendor and no score."""

import re

from apps.vendors.models import Candidate
from apps.vendors.queries import proper_names
from evidencepack.core.claims import Claim
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.placement import KnownScore


def anonymous(text: str, claim: Claim, candidate: Candidate) -> str:
    names = sorted(proper_names([candidate]), key=len, reverse=True)
    text = ProseRule([KnownScore.of(claim)], names=names).withheld(text)
    # A name as short as "A" cannot be told from an ordinary word.
    for name in (name for name in names if len(name) > 2):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "[name withheld]", text, flags=re.IGNORECASE)
    return text
