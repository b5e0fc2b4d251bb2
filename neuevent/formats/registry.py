"""The tables of formats. They name each format's code and do not import it."""

from importlib import import_module
from typing import Any, NamedTuple


class InputFormat(NamedTuple):
    """`reader` takes a Source and Options. It yields documents, and an InputError in place of
    a bad one. It raises InputError when the rest of the file is lost.
    """

    reader: str
    suffixes: tuple[str, ...]


class OutputFormat(NamedTuple):
    """`encoder` is a subclass of `Encoder`, or of `FolderEncoder` for a `folder` format.

    `suffixes` imply the format, and `holds` names the kinds in `losses.py` that it keeps.
    """

    encoder: str
    suffixes: tuple[str, ...] = ()
    holds: str = ""
    folder: bool = False
    needs_sentences: bool = False


INPUT_FORMATS = {
    "text": InputFormat("plain:read", (".txt", ".text")),
    "standoff": InputFormat("standoff:read", (".txt", ".a1", ".a2")),
    "brat": InputFormat("standoff:read_brat", (".txt", ".ann")),
    "pubtator": InputFormat("pubtator:read", (".pubtator",)),
    "bioc-xml": InputFormat("bioc:read_xml", (".xml", ".bioc", ".biocxml")),
    "bioc-json": InputFormat("bioc:read_json", (".json", ".biocjson")),
    "pubmed": InputFormat("pubmed:read", (".xml",)),
    "jats": InputFormat("jats:read", (".xml", ".nxml")),
    "pubannotation": InputFormat("pubannotation:read", (".json",)),
    "jsonl": InputFormat("jsonl:read", (".jsonl", ".ndjson")),
}

_LINKS = "events modifiers equivalences relations"
_CORPUS = f"{_LINKS} text entities"
_CITED = "references pmids confidences"

OUTPUT_FORMATS = {
    "printout": OutputFormat(
        "printout:Printout", (".txt",), "events modifiers confidences", needs_sentences=True
    ),
    "standoff": OutputFormat(
        "standoff_writing:Standoff", (), f"{_CORPUS} roles answers", folder=True
    ),
    "submission": OutputFormat(
        "standoff_writing:Submission", (".tar.gz", ".tgz"), f"{_LINKS} roles"
    ),
    "brat": OutputFormat("brat_writing:Brat", (), f"{_CORPUS} roles references", folder=True),
    "pubannotation": OutputFormat(
        "pubannotation_writing:PubAnnotation", (), f"{_CORPUS} {_CITED} answers unmarked"
    ),
    "jsonl": OutputFormat(
        "jsonl:JsonLines",
        (".jsonl", ".ndjson"),
        f"{_CORPUS} {_CITED} roles answers unmarked sections metadata parses",
    ),
    "tsv": OutputFormat(
        "exports:Table", (".tsv",), f"{_CITED} events modifiers", needs_sentences=True
    ),
    "indra": OutputFormat("exports:Statements", (), _CITED, needs_sentences=True),
    "graphml": OutputFormat("exports:GraphML", (".graphml",), _CITED, needs_sentences=True),
}


def load(name: str) -> Any:
    """The function or class that a table names as `module:attribute`."""
    module, attribute = name.split(":")
    return getattr(import_module(f"{__package__}.{module}"), attribute)
