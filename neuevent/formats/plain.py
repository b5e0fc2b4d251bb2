"""Plain text: one file is one document, and its text is kept exactly as written."""

from collections.abc import Iterator

from neuevent.annotation.document import Document, Parse
from neuevent.formats.limits import MAX_DOCUMENT_CHARACTERS, MAX_RECORD_SIZE
from neuevent.formats.sources import Options, Source


def read(source: Source, options: Options) -> Iterator[Document]:
    yield read_document(source, options)


def read_document(source: Source, options: Options) -> Document:
    text = source.text(options.encoding, MAX_DOCUMENT_CHARACTERS)
    conllu = source.companions.get(".conllu")
    parse = Parse(conllu.name, conllu.text(options.encoding, MAX_RECORD_SIZE)) if conllu else None
    return Document(source.stem, text, parse=parse)
