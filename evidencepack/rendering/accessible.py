"""WeasyPrint declares one standard at a time. A pack meets two: PDF/A-3a and PDF/UA-1."""

from collections.abc import Iterator
from typing import Any

# PDF/A allows a property from outside its own schemas only when the file describes it.
_DECLARATION = b"""
<rdf:Description rdf:about="" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/" pdfuaid:part="1"/>
<rdf:Description rdf:about=""
    xmlns:pdfaExtension="http://www.aiim.org/pdfa/ns/extension/"
    xmlns:pdfaSchema="http://www.aiim.org/pdfa/ns/schema#"
    xmlns:pdfaProperty="http://www.aiim.org/pdfa/ns/property#">
  <pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType="Resource">
    <pdfaSchema:schema>PDF/UA identification</pdfaSchema:schema>
    <pdfaSchema:namespaceURI>http://www.aiim.org/pdfua/ns/id/</pdfaSchema:namespaceURI>
    <pdfaSchema:prefix>pdfuaid</pdfaSchema:prefix>
    <pdfaSchema:property><rdf:Seq><rdf:li rdf:parseType="Resource">
      <pdfaProperty:name>part</pdfaProperty:name>
      <pdfaProperty:valueType>Integer</pdfaProperty:valueType>
      <pdfaProperty:category>internal</pdfaProperty:category>
      <pdfaProperty:description>The part of ISO 14289 that the file meets</pdfaProperty:description>
    </rdf:li></rdf:Seq></pdfaSchema:property>
  </rdf:li></rdf:Bag></pdfaExtension:schemas>
</rdf:Description>
</rdf:RDF>"""


def make_accessible(document: Any) -> None:
    for page in document.pages:
        # Each element inside a link would get a link of its own, which is not tagged as one.
        page.links = [link for link in page.links if link[-1].element_tag == "a"]
    metadata = document.metadata
    archival = metadata.generate_rdf_metadata
    metadata.generate_rdf_metadata = lambda *standard: archival(*standard).replace(b"</rdf:RDF>", _DECLARATION)


def complete_tags(document: Any, pdf: Any) -> None:
    """A WeasyPrint finisher. It adds what PDF/UA asks of the tags and HTML has no way to say."""
    from pydyf import String  # type: ignore[import-untyped]

    elements = [each for each in pdf.objects if isinstance(each, dict) and each.get("Type") == "/StructElem"]
    for element in elements:
        if element["S"] == "/Figure":
            element.setdefault("Alt", String("Decoration"))
        elif element["S"] == "/TH":
            element["A"].setdefault("Scope", "/Row")
        elif element["S"] == "/THead":
            for cell in (each for each in _within(pdf, element) if each.get("S") in ("/TH", "/TD")):
                cell["S"], cell["A"]["Scope"] = "/TH", "/Column"
        elif element["S"] == "/L" and any(kid["S"] != "/LI" for kid in _kids(pdf, element)):
            # A list that is set as running text is no list.
            for part in (each for each in _within(pdf, element) if each.get("S") in ("/L", "/LI", "/LBody", "/Lbl")):
                part["S"] = "/NonStruct"


def _kids(pdf: Any, element: Any) -> list[Any]:
    return [pdf.objects[int(each.split()[0])] for each in element.get("K", ()) if isinstance(each, bytes)]


def _within(pdf: Any, element: Any) -> Iterator[Any]:
    yield element
    for kid in _kids(pdf, element):
        yield from _within(pdf, kid)
