"""Telling a file's format from its first bytes and its name."""

import re

from neuevent.formats.registry import INPUT_FORMATS

_PUBTATOR = re.compile(r"(?:#[^\r\n]*+\s++)*+[^\s|]+\|[ta]\|")
_XML_ROOT = re.compile(
    r"(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\]\s*)?>)\s*)*+<(?:[\w.-]+:)?([\w.-]+)",
    re.DOTALL,
)
_XML_FORMATS = {
    "collection": "bioc-xml",
    "PubmedArticleSet": "pubmed",
    "PubmedArticle": "pubmed",
    "PubmedBookArticleSet": "pubmed",
    "MedlineCitationSet": "pubmed",
    "article": "jats",
    "pmc-articleset": "jats",
    "OAI-PMH": "jats",
}
_JSON = re.compile(r'(?:\[\s*)*+\{\s*"')
_EMPTY_ARRAY = re.compile(r"\[\s*\]\s*")
# The first row with a key that the file has decides. Quotes within a JSON string are escaped,
# so a document's text cannot pass for a key.
_JSON_KEYS = [
    ("jsonl", re.compile(r'"neuevent"\s*:')),
    ("bioc-json", re.compile(r'"(PubTator3|passages|infons)"\s*:')),
    ("pubannotation", re.compile(r'"(denotations|sourcedb|sourceid|tracks)"\s*:')),
    ("jsonl", re.compile(r'\A\{.*"text"\s*:.*\}\s*[\r\n]\s*\{')),
]
_BY_SUFFIX = {".pubtator": "pubtator", ".jsonl": "jsonl", ".ndjson": "jsonl", ".nxml": "jats"}
# Files that would decode, and give nonsense if they were read as prose.
_NOT_PROSE = {".csv", ".tsv", ".html", ".htm", ".rtf", ".conllu", ".nbib", ".ris", ".bib"}


def detect(head: bytes, suffix: str) -> str | None:
    """The format of a file that has no annotation files beside it, or None if it is not ours."""
    if head.startswith((b"%PDF", b"PK\x03\x04")):
        return None
    # Only ASCII markers matter here. The reader decodes properly, and reports what it cannot.
    start = head.decode("ascii", "ignore").replace("\0", "").lstrip()
    if _PUBTATOR.match(start):
        return "pubtator"
    if root := _XML_ROOT.match(start):
        if root[1] in _XML_FORMATS:
            return _XML_FORMATS[root[1]]
        if start.startswith(("<?xml", "<!DOCTYPE", "<html")):
            return None
    if suffix == ".json" and _EMPTY_ARRAY.fullmatch(start):
        return "pubannotation"
    if _JSON.match(start):
        for name, keys in _JSON_KEYS:
            if keys.search(start):
                return name
        if suffix not in _BY_SUFFIX:
            return "pubannotation" if re.search(r'"text"\s*:', start) else None
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if suffix in INPUT_FORMATS["text"].suffixes:
        return "text"
    structured = any(suffix in format.suffixes for format in INPUT_FORMATS.values())
    return None if structured or suffix in _NOT_PROSE else "text"
