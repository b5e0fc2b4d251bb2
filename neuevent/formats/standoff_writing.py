"""Writing BioNLP shared task standoff, as a folder or as a submission."""

import io
import re
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from typing import IO

from neuevent.annotation.document import Argument, Document, Entity, Mention
from neuevent.formats.encoders import Encoder, FolderEncoder, Stems, encoded
from neuevent.formats.identifiers import Identifiers, unique_ids
from neuevent.formats.sources import forget_members

LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_NOT_IN_NAMES = re.compile(r"[\s:]")


class Standoff(FolderEncoder):
    def document_files(self, document: Document) -> Mapping[str, str]:
        return {".txt": document.text, **annotation_files(document)}


class Submission(Encoder):
    """A tar archive of the `.a2` files, with no folder."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._archive = tarfile.TarFile(fileobj=stream, mode="w")
        self._taken: set[str] = set()
        self._stems = Stems(self._taken.__contains__)

    def write(self, document: Document) -> None:
        stem = self._stems.new(document.id)
        self._taken.add(stem)
        content = encoded(annotation_files(document)[".a2"])
        member = tarfile.TarInfo(stem + ".a2")
        member.size = len(content)
        self._archive.addfile(member, io.BytesIO(content))
        forget_members(self._archive)

    def finish(self) -> None:
        self._archive.close()
        self._stems.report()


def annotation_files(document: Document) -> dict[str, str]:
    """The text of a document's `.a1` and `.a2`."""
    ids = Identifiers(document)
    given: list[str] = []
    answers: list[str] = []
    for mention in ids.mentions:
        lines = given if isinstance(mention, Entity) and mention.given else answers
        lines.append(mention_line(ids[mention], mention))
    return {".a1": "".join(given), ".a2": "".join([*answers, *link_lines(document, ids, "M")])}


def name(type_or_role: str) -> str:
    """Other formats allow characters in a name that are separators in standoff."""
    return _NOT_IN_NAMES.sub("_", type_or_role) or "_"


def mention_line(id: str, mention: Mention) -> str:
    spans = ";".join([f"{start} {end}" for start, end in mention.spans])
    quote = LINE_BREAK.sub(" ", mention.text).replace("\t", " ")
    return f"{id}\t{name(mention.type)} {spans}\t{quote}\n"


def link_lines(document: Document, ids: Identifiers, modifier_letters: str) -> Iterator[str]:
    """The lines of equivalences, events, modifiers and relations."""

    def links(arguments: Iterable[Argument]) -> str:
        return "".join([f" {name(a.numbered_role)}:{ids[a.target]}" for a in arguments])

    for entities in document.equivalences:
        yield f"*\tEquiv {' '.join([ids[entity] for entity in entities])}\n"
    for event in document.events:
        yield f"{ids[event]}\t{name(event.type)}:{ids[event.trigger]}{links(event.arguments)}\n"
    modifiers = [(modifier, event) for event in document.events for modifier in event.modifiers]
    modifier_ids = unique_ids(modifier_letters, [modifier for modifier, _ in modifiers])
    for id, (modifier, event) in zip(modifier_ids, modifiers, strict=True):
        yield f"{id}\t{name(modifier.type)} {ids[event]}\n"
    for id, relation in zip(unique_ids("R", document.relations), document.relations, strict=True):
        yield f"{id}\t{name(relation.type)}{links(relation.arguments)}\n"
