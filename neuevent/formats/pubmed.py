"""PubMed XML: baseline files, update files and E-utilities results."""

from collections.abc import Iterator

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.formats import tagged
from neuevent.formats.linking import attempt
from neuevent.formats.prose import running_text
from neuevent.formats.sources import Options, Source
from neuevent.formats.xml_records import Element, local_name, stream_elements

_CITATIONS = ("MedlineCitation", "BookDocument")
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_BLOCK = 4096  # PMIDs to an integer, so that all of PubMed takes a few megabytes


def read(source: Source, options: Options) -> Iterator[Document | InputError]:
    for element in stream_elements(source, options, (*_CITATIONS, *_DELETIONS)):
        if local_name(element) in _DELETIONS:
            for pmid in element:
                if _was_read(pmid.text or "", options):
                    options.outdated["deletes"] += 1
                else:
                    options.dropped["citations that PubMed lists as deleted"] += 1
        else:
            pmid = element.findtext("PMID", "")
            options.outdated["revises"] += _was_read(pmid, options, remember=True)
            yield attempt(_document, element, source)


def _was_read(pmid: str, options: Options, *, remember: bool = False) -> bool:
    """A stream cannot take a citation back, but it can say that one went out of date."""
    if not pmid.strip().isdecimal() or len(pmid) > 20:
        return False
    block, bit = divmod(int(pmid), _BLOCK)
    bits = options.pmids_read.get(block, 0)
    if remember:
        options.pmids_read[block] = bits | 1 << bit
    return bool(bits >> bit & 1)


def _document(citation: Element, source: Source) -> Document:
    pmid = citation.findtext("PMID", "").strip()
    if not pmid:
        raise InputError(source.name, "the citation has no PMID", citation.sourceline)
    article = next(citation.iterchildren("Article"), citation)
    title = running_text(article.find("ArticleTitle"), source)
    passages = [("title", title or running_text(article.find("Book/BookTitle"), source))]
    for part in article.iterfind("Abstract/AbstractText"):
        label = part.get("Label", "").strip().lower()
        name = "abstract" if label in ("", "unlabelled") else f"abstract: {label}"
        passages.append((name, running_text(part, source)))
    version = citation.find("PMID").get("Version", "1")
    metadata = {
        "pmid": pmid,
        "version": "" if version == "1" else version,
        "revised": "-".join([part.text or "" for part in citation.iterfind("DateRevised/*")]),
    }
    return tagged.joined(pmid, passages, metadata)
