"""PubTator: `ID|t|title` and `ID|a|abstract`, then a tab-separated line for each mention."""

import re
from collections.abc import Iterator
from dataclasses import replace

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.formats import tagged
from neuevent.formats.limits import MAX_RECORD_SIZE, too_long
from neuevent.formats.linking import Origin, Problems, attempt
from neuevent.formats.placement import Claim
from neuevent.formats.sources import Options, Source

_PASSAGE = re.compile(r"([^\s|]+)\|([A-Za-z_0-9]+)\|(.*)")
# A mention with a negative offset, or none, is one that cannot be placed.
_OFFSET = r"(-?[0-9]{1,12})?"
_MENTION = re.compile(rf"\S+\t{_OFFSET}\t{_OFFSET}\t([^\t]*)\t([^\t]+)\t?([^\t]*).*")
_RELATION = re.compile(r"\S+\t[^\t0-9][^\t]*\t[^\t]*\t.*")
_ID = re.compile(r"[^\s|]+(?=[\t|])")
_SECTION_NAMES = {"t": "title", "a": "abstract"}
_FORM = "expected 'ID|t|title', 'ID|a|abstract', or ID, start, end, text and type between tabs"

_Lines = list[tuple[int, str]]


def read(source: Source, options: Options) -> Iterator[Document | InputError]:
    return tagged.marked_together(
        attempt(_document, lines, source, options) for lines in _records(source, options)
    )


def _records(source: Source, options: Options) -> Iterator[_Lines]:
    """Each document's lines. A title or another id starts a document; blank lines are optional."""
    lines: _Lines = []
    current, size = None, 0
    for number, line in source.lines(options.encoding):
        if line.startswith("#"):
            continue
        match = _ID.match(line)
        if match and (match[0] != current or line.startswith("|t|", match.end())):
            if lines:
                yield lines
            lines, current, size = [], match[0], 0
        lines.append((number, line))
        size += len(line)
        if size > MAX_RECORD_SIZE:
            raise too_long(source.name, "the document", MAX_RECORD_SIZE, number)
    if lines:
        yield lines


def _document(lines: _Lines, source: Source, options: Options) -> Document:
    id = ""
    passages, tags, problems = [], [], []
    for number, line in lines:
        if passage := _PASSAGE.fullmatch(line):
            id, name, text = passage.groups()
            passages.append((_SECTION_NAMES.get(name, name), text))
        elif mention := _MENTION.fullmatch(line):
            start, end, quote, type, identifier = mention.groups()
            claim = Claim(((int(start), int(end)),) if start and end else (), quote)
            tags.append(tagged.Tag(type.strip(), claim, identifier, Origin(source.name, number)))
        elif _RELATION.fullmatch(line):
            options.drop_answer("relations between database ids")
        else:
            problems.append(
                InputError(source.name, f"malformed line {line[:60]!r}: {_FORM}", number)
            )
    if problems:
        raise Problems(problems)
    if not passages:
        raise InputError(source.name, "annotations with no 'ID|t|title' line", lines[0][0])
    document = tagged.joined(id, passages, {"pmid": id if id.isdecimal() else ""})
    # An empty title still counts one character.
    placed = tagged.placed(document.text, tags, options, bases=[0 if passages[0][1] else 1])
    entities = tagged.entities(document.text, placed)
    return replace(document, entities=entities, entities_marked=bool(tags))
