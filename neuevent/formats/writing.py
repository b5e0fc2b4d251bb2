"""Opening an output by its name and format."""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Protocol

from neuevent.annotation.document import Document
from neuevent.formats.destinations import Folder, OutputError, output_file, output_folder
from neuevent.formats.encoders import FolderEncoder, Stems, encoded
from neuevent.formats.registry import OUTPUT_FORMATS, load
from neuevent.formats.sources import STDIN, TEXT_SUFFIX, is_archive

# Names that promise a file, so that a standoff folder under them would be a surprise.
_OTHER_FILES = (".json", ".csv", ".xlsx", ".xml", ".html", ".zip", ".tar", ".gz", ".a2", ".ann")


class Writer(Protocol):
    def write(self, document: Document) -> None: ...


def output_format(path: Path | None, format: str | None) -> str:
    """The name of the format that `open_output` writes, given these arguments."""
    if format is not None and format not in OUTPUT_FORMATS:
        raise OutputError(f"unknown output format {format!r}; use {', '.join(OUTPUT_FORMATS)}")
    if path is None or str(path) == STDIN:
        if format is not None and (OUTPUT_FORMATS[format].folder or format == "submission"):
            raise OutputError(f"the {format} format cannot be printed; name an output with -o")
        return format or "printout"
    name = path.name.lower()
    if name.endswith(OUTPUT_FORMATS["submission"].suffixes) and format in (None, "standoff"):
        return "submission"
    if format is not None:
        if is_archive(path) and format != "submission":
            raise OutputError(f"{path} names an archive, which the {format} format is not")
        return format
    if path.is_dir():
        return "standoff"
    for implied, entry in OUTPUT_FORMATS.items():
        if name.removesuffix(".gz").endswith(entry.suffixes):
            return implied
    if name.endswith(_OTHER_FILES):
        choices = ", ".join(OUTPUT_FORMATS)
        raise OutputError(f"the name {path} implies no format; choose with --format: {choices}")
    return "standoff"


@contextmanager
def open_output(
    path: Path | None,
    format: str | None,
    *,
    overwrite: bool,
    inputs: Sequence[Path],
    scratch: Path | None = None,
) -> Iterator[Writer]:
    """A writer to `path`, or to standard output. If the block raises, `path` is left as it was.

    Raises OutputError at once if the output would replace one of `inputs`, gold annotation or,
    without `overwrite`, earlier results. Until it is whole, the output lies in `scratch`, a folder
    on the same file system, or by default under a hidden name beside its place.
    """
    name = output_format(path, format)
    entry = OUTPUT_FORMATS[name]
    path = None if str(path) == STDIN else path
    with ExitStack() as stack:
        if entry.folder and path is not None:
            folder = stack.enter_context(output_folder(path, overwrite, inputs, scratch))
            writer: Any = _FolderWriter(load(entry.encoder)(), folder)
        else:
            stream: Any = stack.enter_context(output_file(path, overwrite, inputs, scratch))
            if name == "submission" or (path is not None and path.suffix.lower() == ".gz"):
                # With no name or time in the header, equal results give equal bytes.
                stream = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))
            writer = load(entry.encoder)(stream)
        yield writer
        writer.finish()


def write_documents(
    documents: Iterable[Document],
    path: str | Path,
    format: str | None = None,
    overwrite: bool = False,
) -> None:
    """Write documents to a file or folder, whose name implies the format unless one is given."""
    with open_output(Path(path), format, overwrite=overwrite, inputs=()) as writer:
        for document in documents:
            writer.write(document)


class _FolderWriter:
    def __init__(self, encoder: FolderEncoder, folder: Folder) -> None:
        self._encoder, self._folder = encoder, folder
        self._stems = Stems(lambda stem: folder.has(stem + TEXT_SUFFIX))

    def write(self, document: Document) -> None:
        stem = self._stems.new(document.id)
        for suffix, text in self._encoder.document_files(document).items():
            self._folder.add(stem + suffix, encoded(text))

    def finish(self) -> None:
        for name, text in self._encoder.shared_files().items():
            self._folder.add(name, encoded(text))
        self._stems.report()
