"""Reading BioNLP shared task standoff (`.txt`, `.a1`, `.a2`) and brat (`.txt`, `.ann`)."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from neuevent.annotation.document import Document, Entity, Modifier, Trigger
from neuevent.errors import InputError
from neuevent.formats import plain
from neuevent.formats.linking import Draft, EventRecord, Link, Origin, numbered_link
from neuevent.formats.placement import Claim
from neuevent.formats.sources import TEXT_SUFFIX, Options, Source, find_sources

logger = logging.getLogger(__name__)

_SPAN = r"[0-9]{1,12} +[0-9]{1,12}"
_LINKS = r"((?:\s+[^\s:]+:\S+)*)\s*"
# By the first character of a line: what follows the id, and an example for error messages.
_LINES = {
    "T": (rf"(\S+)\s+({_SPAN}(?: *; *{_SPAN})*)(?:(?: *\t| +)(.*))?", "T1\tTYPE START END\tTEXT"),
    "E": (rf"([^\s:]+):(\S+){_LINKS}", "E1\tTYPE:T2 ROLE:T1"),
    "M": (r"(\S+)\s+(\S+)\s*(.*)", "M1\tTYPE E1"),
    "A": (r"(\S+)\s+(\S+)\s*(.*)", "A1\tTYPE E1"),
    "R": (r"(\S+)((?:\s+[^\s:]+:\S+)+) *(?:\t.*)?", "R1\tTYPE ROLE:T1 ROLE:T2"),
    "N": (r"\S+\s+(?:Annotation:)?(\S+)\s+(?:Referent:)?([^\t]+).*", "N1\tReference T1 DB:ID"),
    "*": (r"\S+((?:\s+\S+)+)\s*", "*\tEquiv T1 T2"),
}
_PATTERNS = {kind: re.compile(rf"(\S+)\s+{rest}") for kind, (rest, _) in _LINES.items()}


class _TextBound(NamedTuple):
    id: str
    type: str
    claim: Claim
    suffix: str
    origin: Origin


def read(source: Source, options: Options) -> Iterator[Document]:
    """A text with its `.a1` and `.a2`, or failing those its `.ann`."""
    has_own = ".a1" in source.companions or ".a2" in source.companions
    suffixes = [".a1", ".a2"] if has_own else [".ann"]
    yield _read(source, options, suffixes)


def read_brat(source: Source, options: Options) -> Iterator[Document]:
    yield _read(source, options, [".ann"])


def read_answers(path: str | Path, gold: Sequence[Document]) -> dict[str, Document]:
    """The `.a2` answers in a folder or archive, by id, on the text of the gold documents.

    An answer's own `.a1` replaces the gold's given entities. A document with no `.a2` is absent.
    """
    by_id = {document.id: document for document in gold}
    answers: dict[str, Document] = {}
    unmatched = []
    for source in find_sources(path):
        if ".a2" not in source.companions:
            continue
        if source.stem not in by_id:
            unmatched.append(source.stem)
            continue
        if source.stem in answers:
            raise InputError(source.name, f"a second answer for the document {source.stem}")
        document = by_id[source.stem].without_answers()
        if ".a1" in source.companions:
            document = replace(document, entities=())
        answers[source.stem] = _annotate(document, source, Options(), [".a1", ".a2"])
    if unmatched:
        message = "%s: ignored answers that have no gold document: %d, such as %s"
        logger.warning(message, path, len(unmatched), unmatched[0])
    return answers


def _read(source: Source, options: Options, suffixes: list[str]) -> Document:
    if source.companions and source.suffix != TEXT_SUFFIX:
        raise InputError(source.name, f"its text, {source.stem}{TEXT_SUFFIX}, is missing")
    if not options.answers:
        suffixes = [suffix for suffix in suffixes if suffix != ".a2"]
    return _annotate(plain.read_document(source, options), source, options, suffixes)


def _annotate(
    document: Document, source: Source, options: Options, suffixes: list[str]
) -> Document:
    parser = _Parser(options)
    for entity in document.entities:
        parser.draft.declare(entity.id, Origin(source.name))
        parser.draft.entities[entity.id] = entity
    for suffix in suffixes:
        if file := source.companions.get(suffix):
            for number, line in file.lines(options.encoding):
                parser.parse(line.lstrip(), Origin(file.name, number), suffix)
            if suffix != ".a2":
                document = replace(document, entities_marked=True)
    return parser.finish(document)


class _Parser:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.draft = Draft()
        self.text_bounds: list[_TextBound] = []
        self.references: dict[str, list[str]] = {}
        self.attributes: list[tuple[Modifier, str, Origin]] = []
        # Some tools quote a span across a line break as it is, so that it ends on the next line.
        self._quote_is_open = False

    def parse(self, line: str, origin: Origin, suffix: str) -> None:
        kind, draft = line[0], self.draft
        if self._quote_is_open and "\t" not in line:
            last = self.text_bounds.pop()
            self._add(last._replace(claim=Claim(last.claim.spans, f"{last.claim.quote} {line}")))
            return
        self._quote_is_open = False
        if kind == "#":
            self.options.drop_answer("annotator's notes")
            return
        match = _PATTERNS[kind].fullmatch(line) if kind in _PATTERNS else None
        if match is None:
            draft.broken.add(line.split()[0])
            draft.complain(origin, _malformed(line))
            return
        id, *fields = match.groups()
        if kind == "*":
            draft.equivalences.append((fields[0].split(), origin))
        elif not draft.declare(id, origin):
            return
        elif kind == "T":
            numbers = [int(number) for number in fields[1].replace(";", " ").split()]
            claim = Claim(tuple(zip(numbers[::2], numbers[1::2], strict=True)), fields[2] or None)
            self._add(_TextBound(id, fields[0], claim, suffix, origin))
            self._quote_is_open &= "\t" in line
        elif kind == "E":
            links = [numbered_link(*pair.split(":", 1)) for pair in fields[2].split()]
            draft.events[id] = EventRecord(id, fields[0], fields[1], links, origin)
        elif kind == "R":
            # The digit of brat's Arg1 and Arg2 is part of the name.
            pairs = [pair.split(":", 1) for pair in fields[1].split()]
            draft.relations.append((id, fields[0], [Link(*pair) for pair in pairs], origin))
        elif kind == "N":
            self.references.setdefault(fields[0], []).append(fields[1].strip())
        elif fields[2].strip():
            self.options.drop_answer("attributes that have a value")
        else:
            self.attributes.append((Modifier(id, fields[0]), fields[1], origin))

    def _add(self, bound: _TextBound) -> None:
        self.text_bounds.append(bound)
        spans, quote = bound.claim
        self._quote_is_open = (
            len(spans) == 1 and 0 < len(quote or "") < spans[0][1] - spans[0][0] - 1
        )

    def finish(self, document: Document) -> Document:
        draft = self.draft
        self._place_mentions(document.text)
        for attribute in self.attributes:
            if attribute[1] in draft.entities:
                self.options.drop_answer("attributes of entities")
            else:
                draft.modifiers.append(attribute)
        kept = [line for line in draft.equivalences if draft.events.keys().isdisjoint(line[0])]
        self.options.drop_answer("equivalences between events", len(draft.equivalences) - len(kept))
        draft.equivalences = kept
        stray = self.references.keys() - draft.entities.keys() - draft.broken
        self.options.drop_answer("normalisations of something other than an entity", len(stray))
        if not self.options.answers:
            draft = draft.without_answers()
        return draft.link(document)

    def _place_mentions(self, text: str) -> None:
        draft = self.draft
        triggers = {record.trigger for record in draft.events.values()}
        links = [record.links for record in draft.events.values()]
        links += [relation[2] for relation in draft.relations]
        arguments = {link.target for group in links for link in group}
        places = draft.place(text, [(b.id, b.claim, b.origin) for b in self.text_bounds])
        for (id, type, _, suffix, _), placed in zip(self.text_bounds, places, strict=True):
            if placed is None:
                continue
            if id in triggers:
                draft.triggers[id] = Trigger(id, type, *placed)
            if id not in triggers or id in arguments or suffix == ".a1":
                given = suffix == ".a1" or (suffix == ".ann" and id not in triggers)
                references = tuple(self.references.get(id, ()))
                draft.entities[id] = Entity(id, type, *placed, given, references)


def _malformed(line: str) -> str:
    if line[0] not in _LINES:
        return f"malformed line {line[:60]!r}: an id starts with one of {' '.join(_LINES)} #"
    return f"malformed line {line[:60]!r}: expected the form {_LINES[line[0]][1]!r}"
