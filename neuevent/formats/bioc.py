"""BioC, in XML and in JSON. Both are brought to the same records, and read as one."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import Field

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.formats import tagged
from neuevent.formats.json_records import Offset, Record, stream_records, validated
from neuevent.formats.linking import Origin, attempt
from neuevent.formats.placement import Claim
from neuevent.formats.sources import Options, Source
from neuevent.formats.xml_records import Element, full_text, stream_elements

_NOT_PROSE = {"ref", "table", "table_footnote", "table_foot", "formula"}
_IDENTIFIER_KEYS = ("identifier", "Identifier", "NCBI Gene", "NCBI Species", "CVCL", "tmVar")
_DATABASE_KEYS = ("MESH", "OMIM")


class _Location(Record):
    offset: int
    length: int


class _Annotation(Record):
    infons: dict[str, Any] = Field(default_factory=dict)
    text: str | None = None
    locations: tuple[_Location, ...] = ()
    line: int | None = None


class _Annotated(Record):
    infons: dict[str, Any] = Field(default_factory=dict)
    annotations: tuple[_Annotation, ...] = ()
    relations: tuple[Any, ...] = ()


class _Sentence(_Annotated):
    offset: Offset = 0
    text: str | None = None


class _Passage(_Sentence):
    sentences: tuple[_Sentence, ...] = ()


class _Document(_Annotated):
    id: str | None = None
    pmid: str | None = None
    passages: tuple[_Passage, ...]


def read_json(source: Source, options: Options) -> Iterator[Document | InputError]:
    records = stream_records(source, options, ("PubTator3", "documents"))
    return tagged.marked_together(
        attempt(_document, value, origin, source, options) for value, origin in records
    )


def read_xml(source: Source, options: Options) -> Iterator[Document | InputError]:
    def document(element: Element) -> Document:
        origin = Origin(source.name, element.sourceline)
        return _document({"passages": [], **_as_json(element, source)}, origin, source, options)

    elements = stream_elements(source, options, ["document"])
    return tagged.marked_together(attempt(document, element) for element in elements)


def _as_json(element: Element, source: Source) -> dict[str, Any]:
    """An element as BioC JSON would state it."""
    value: dict[str, Any] = {"infons": {}, "line": element.sourceline}
    for child in element:
        tag = child.tag
        if tag == "infon":
            value["infons"][child.get("key", "")] = child.text or ""
        elif tag == "text":
            value[tag] = full_text(child, source)
        elif tag == "location":
            value.setdefault("locations", []).append(dict(child.items()))
        elif tag in ("annotation", "passage", "sentence", "relation"):
            value.setdefault(f"{tag}s", []).append(_as_json(child, source))
        elif tag in ("id", "offset"):
            value[tag] = (child.text or "").strip()
    return value


def _document(value: Any, origin: Origin, source: Source, options: Options) -> Document:
    record = validated(_Document, value, origin)
    pieces: list[tuple[_Sentence, _Passage]] = []
    loose = list(record.annotations)
    for passage in record.passages:
        whole, parts = (
            ([passage], passage.sentences) if passage.text else (passage.sentences, [passage])
        )
        pieces += [(piece, passage) for piece in whole]
        loose += [annotation for part in parts for annotation in part.annotations]
    holders = [record, *record.passages, *(s for p in record.passages for s in p.sentences)]
    options.drop_answer("BioC relations", sum(len(holder.relations) for holder in holders))

    length, passages, tags = 0, [], []
    by_piece = _by_piece([piece for piece, _ in pieces], loose)
    for (piece, passage), annotations in zip(pieces, by_piece, strict=True):
        name = _infon(passage, "section_type", "type").lower()
        if name in _NOT_PROSE or _infon(passage, "type").lower() in _NOT_PROSE:
            options.dropped["mentions in tables and reference lists"] += len(annotations)
            continue
        text = piece.text or ""
        stated = [_tag(annotation, origin) for annotation in annotations]
        tags += tagged.placed(text, stated, options, start=length, bases=[piece.offset, 0])
        passages.append((name or "passage", text))
        length += len(text) + bool(text)
    metadata = _metadata(record)
    document = tagged.joined(record.id or record.pmid or source.stem, passages, metadata)
    marked = any(holder.annotations for holder in holders)
    return replace(document, entities=tagged.entities(document.text, tags), entities_marked=marked)


def _by_piece(pieces: list[_Sentence], loose: list[_Annotation]) -> list[list[_Annotation]]:
    """The annotations of each piece of text. One that is listed elsewhere goes by its offset."""
    groups: list[list[_Annotation]] = [[] for _ in pieces]
    loose = list(loose)
    for piece, group in zip(pieces, groups, strict=True):
        # As far as a count of bytes reaches, from the start of the document or of the piece.
        reach = piece.offset + len((piece.text or "").encode())
        for annotation in piece.annotations:
            (group if _offset(annotation) < reach else loose).append(annotation)
    order = sorted(range(len(pieces)), key=lambda index: pieces[index].offset)
    starts = [pieces[index].offset for index in order]
    for annotation in loose if pieces else ():
        groups[order[max(bisect_right(starts, _offset(annotation)) - 1, 0)]].append(annotation)
    return groups


def _offset(annotation: _Annotation) -> int:
    return annotation.locations[0].offset if annotation.locations else 0


def _infon(holder: _Annotated | _Annotation, *keys: str) -> str:
    for key in keys:
        if holder.infons.get(key):
            return str(holder.infons[key]).strip()
    return ""


def _tag(annotation: _Annotation, origin: Origin) -> tagged.Tag:
    identifier = _infon(annotation, *_IDENTIFIER_KEYS)
    for database in _DATABASE_KEYS:
        if not identifier and (number := _infon(annotation, database)):
            identifier = number if ":" in number else f"{database}:{number}"
    spans = tuple([(at.offset, at.offset + at.length) for at in annotation.locations])
    place = Origin(origin.source, annotation.line or origin.line)
    type = _infon(annotation, "type") or "Mention"
    return tagged.Tag(type, Claim(spans, annotation.text or None), identifier, place)


def _metadata(record: _Document) -> dict[str, str]:
    front = record.passages[0] if record.passages else record
    pmcid = tagged.pmc_id(_infon(front, "article-id_pmc"))
    id = record.id or ""
    # A full text's id is its PMC number, which looks just like a PMID.
    is_pmid = id.isdecimal() and tagged.pmc_id(id) != pmcid
    pmid = record.pmid or _infon(front, "article-id_pmid") or (id if is_pmid else "")
    return {"pmid": pmid, "pmcid": pmcid, "doi": _infon(front, "article-id_doi")}
