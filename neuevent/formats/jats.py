"""JATS full text, as PubMed Central and publishers distribute it."""

from collections.abc import Iterator

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.formats import tagged
from neuevent.formats.linking import attempt
from neuevent.formats.prose import BLOCKS, NOT_PROSE, running_text
from neuevent.formats.sources import Options, Source
from neuevent.formats.xml_records import Element, local_name, stream_elements

_CAPTIONED = {"fig": "figure", "table-wrap": "table caption"}

_Passages = Iterator[tuple[str, str]]


def read(source: Source, options: Options) -> Iterator[Document | InputError]:
    for article in stream_elements(source, options, ["article"]):
        yield attempt(_document, article, source)


def _document(article: Element, source: Source) -> Document:
    ids = {
        element.get("pub-id-type"): (element.text or "").strip()
        for element in article.iterfind("{*}front/{*}article-meta/{*}article-id")
    }
    metadata = {
        "pmid": ids.get("pmid", ""),
        "pmcid": tagged.pmc_id(ids.get("pmcid") or ids.get("pmc", "")),
        "doi": ids.get("doi", ""),
    }
    id = metadata["pmcid"] or metadata["pmid"] or source.stem
    return tagged.joined(id, _passages(article, source), metadata)


def _passages(article: Element, source: Source) -> _Passages:
    front = "{*}front/{*}article-meta/{*}"
    yield "title", running_text(article.find(front + "title-group/{*}article-title"), source)
    for abstract in article.iterfind(front + "abstract"):
        yield from _paragraphs(abstract, "abstract", source)
    for part in article.iterfind("{*}body/*"):
        heading = running_text(part.find("{*}title"), source) if local_name(part) == "sec" else ""
        yield from _paragraphs(part, heading.lower() or "body", source)
    for appendix in article.iterfind("{*}back/{*}app-group"):
        yield from _paragraphs(appendix, "appendix", source)
    for floats in article.iterchildren("{*}floats-group", "{*}floats-wrap"):
        yield from _paragraphs(floats, "body", source)


def _paragraphs(element: Element, section: str, source: Source, inline: bool = False) -> _Passages:
    """Headings and paragraphs in order. A figure or list within a paragraph follows it."""
    name = local_name(element)
    if name in NOT_PROSE:
        return
    section = _CAPTIONED.get(name, section)
    inline = inline and name not in BLOCKS
    if name in ("p", "title") and not inline:
        yield section, running_text(element, source)
        inline = True
    for child in element:
        if len(child) or not inline or local_name(child) == "p":
            yield from _paragraphs(child, section, source, inline)
