"""PubMed XML: baseline files, update files and E-utilities results.

A later record may revise or delete a citation, and a stream cannot take one back. So a first pass
over the inputs notes the last record of each citation, and the second yields only those.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.formats import tagged
from neuevent.formats.linking import attempt
from neuevent.formats.prose import running_text
from neuevent.formats.sources import Options, Source, copied
from neuevent.formats.xml_records import Element, local_name, stream_elements

_CITATIONS = ("MedlineCitation", "BookDocument")
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_TITLES = ("ArticleTitle", "Book/BookTitle", "VernacularTitle")
_REVISED = "citations that a later PubMed record revises"
_DELETED = "citations that PubMed lists as deleted"


class History:
    """Where each citation is last mentioned. It is kept on disk, as PubMed has tens of millions."""

    def __init__(self, sources: Iterable[Source], options: Options) -> None:
        self.files: dict[str, int] = {}
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute(
            "CREATE TABLE last (citation TEXT PRIMARY KEY, file, record, deleted) WITHOUT ROWID"
        )
        for source in sources:
            file = self.files.setdefault(source.name, len(self.files))
            with suppress(InputError):  # the second pass reports it
                for number, record in _records(source, options):
                    deleted = local_name(record) in _DELETIONS
                    self._database.executemany(
                        "REPLACE INTO last VALUES (?, ?, ?, ?)",
                        [(_key(pmid), file, number, deleted) for pmid in record.iterfind("PMID")],
                    )

    def outdated(self, citation: Element, source: Source, number: int) -> str | None:
        """Why the record with this number in its file no longer holds, if it does not."""
        query = "SELECT file, record, deleted FROM last WHERE citation = ?"
        last = self._database.execute(query, [_key(citation.find("PMID"))]).fetchone()
        if last is None or last[:2] == (self.files[source.name], number):
            return None
        return _DELETED if last[2] else _REVISED

    def close(self) -> None:
        self._database.close()


def read(source: Source, options: Options) -> Iterator[Document | InputError]:
    if options.pubmed_history is None:
        history = History(options.sources_in("pubmed"), options)
        options.pubmed_history = options.cleanup.enter_context(closing(history))
    if source.name in options.pubmed_history.files:
        yield from _current(source, options, options.pubmed_history)
    else:  # a pipe, which can be read only once
        with copied(source) as copy, closing(History([copy], options)) as history:
            yield from _current(copy, options, history)


def _records(source: Source, options: Options) -> Iterator[tuple[int, Element]]:
    return enumerate(stream_elements(source, options, (*_CITATIONS, *_DELETIONS)))


def _key(pmid: Element) -> str:
    """Each version of an article is a citation of its own, under the same PMID."""
    return f"{(pmid.text or '').strip()}.{pmid.get('Version', '1')}"


def _current(source: Source, options: Options, history: History) -> Iterator[Document | InputError]:
    for number, record in _records(source, options):
        if local_name(record) in _DELETIONS:
            continue
        if not record.findtext("PMID", "").strip():
            yield InputError(source.name, "the citation has no PMID", record.sourceline)
        elif reason := history.outdated(record, source, number):
            options.dropped[reason] += 1
        else:
            yield attempt(_document, record, source)


def _document(citation: Element, source: Source) -> Document:
    pmid = citation.findtext("PMID").strip()
    article = next(citation.iterchildren("Article"), citation)
    titles = (running_text(article.find(path), source) for path in _TITLES)
    passages = [("title", next(filter(None, titles), ""))]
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
