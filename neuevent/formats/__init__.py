"""Documents in and out of files. A format's module is imported only when it is used."""

from neuevent.formats.reading import read_documents
from neuevent.formats.registry import INPUT_FORMATS, OUTPUT_FORMATS
from neuevent.formats.writing import Writer, open_output, output_format, write_documents

__all__ = [
    "INPUT_FORMATS",
    "OUTPUT_FORMATS",
    "Writer",
    "open_output",
    "output_format",
    "read_documents",
    "write_documents",
]
