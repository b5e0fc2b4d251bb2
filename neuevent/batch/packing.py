"""Predicted documents as bytes, on their way from a worker to the output."""

import io
import pickle
import zlib
from collections.abc import Sequence
from typing import Any, cast

from neuevent.annotation import document as data_model
from neuevent.annotation.document import Document
from neuevent.formats import OUTPUT_FORMATS, Writer
from neuevent.formats.encoders import Encoder
from neuevent.formats.registry import load

# In these a document's bytes do not depend on the others, so the workers do the encoding.
_LINE_FORMATS = ("jsonl", "tsv")


def pack(documents: Sequence[Document], format: str) -> bytes:
    if format not in _LINE_FORMATS:
        return zlib.compress(pickle.dumps(documents), 1)
    stream = io.BytesIO()
    encoder = load(OUTPUT_FORMATS[format].encoder)(stream)
    header = stream.tell()
    for document in documents:
        encoder.write(document)
    return zlib.compress(stream.getbuffer()[header:], 1)


def write_packed(packed: bytes, format: str, writer: Writer) -> None:
    content = zlib.decompress(packed)
    if format in _LINE_FORMATS:
        cast(Encoder, writer).stream.write(content)
    else:
        for document in _DocumentsOnly(io.BytesIO(content)).load():
            writer.write(document)


class _DocumentsOnly(pickle.Unpickler):
    """Saved shards come from the disk, and reading one must not run code."""

    def find_class(self, module: str, name: str) -> Any:
        found = vars(data_model).get(name)
        if not (isinstance(found, type) and found.__module__ == module == data_model.__name__):
            raise pickle.UnpicklingError(f"{module}.{name} is no part of a document")
        return found
