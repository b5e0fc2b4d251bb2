"""The running text of a paragraph in PubMed XML or JATS, without what is not a sentence."""

import re

from neuevent.formats.sources import Source
from neuevent.formats.xml_records import Element, entity_text, local_name

# Parts of a paragraph that hold paragraphs of their own.
BLOCKS = {
    "boxed-text", "def-list", "disp-quote", "fig", "fig-group", "list", "p", "statement",
    "supplementary-material", "table-wrap", "table-wrap-group",
}  # fmt: skip
NOT_PROSE = {
    "alt-text", "array", "break", "chem-struct", "chem-struct-wrap", "citation", "code",
    "disp-formula", "DispFormula", "disp-formula-group", "element-citation", "fn", "fn-group",
    "glossary", "graphic", "inline-graphic", "label", "long-desc", "media", "mixed-citation",
    "object-id", "permissions", "preformat", "ref-list", "table", "table-wrap-foot", "tex-math",
}  # fmt: skip
_SCRIPTS = ("sub", "sup")
_XML_SPACE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")


def running_text(element: Element | None, source: Source) -> str:
    if element is None:
        return ""
    text = _inline(element, source)
    if "\n" in text or "  " in text or "\t" in text or "\r" in text:
        text = _XML_SPACE.sub(" ", text)
    return text.strip()


def _inline(element: Element, source: Source) -> str:
    pieces = [element.text or ""]
    for child in element:
        name = local_name(child)
        before = pieces[-1].rstrip(" \t\r\n")
        if name in _SCRIPTS and "\n" in pieces[-1][len(before) :]:
            pieces[-1] = before  # indentation by a pretty-printer, in the middle of a word
        if not name:
            pieces.append(entity_text(child, source))
        elif name == "math":
            pieces.append(_lone_symbol(child))
        elif name in BLOCKS or name in NOT_PROSE:
            # A formula's other renderings must not split the word that it stands in.
            pieces.append("" if local_name(element) == "alternatives" else " ")
        elif not _is_raised_citation(child, name):
            gap = " " if name == "xref" and pieces[-1][-1:].isalnum() else ""
            pieces.append(gap + _inline(child, source))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _lone_symbol(math: Element) -> str:
    """Publishers set the κ of NF-κB as a formula. Anything longer is a real one."""
    tokens = [node.text for node in math.iter("{*}mi", "{*}mn", "{*}mo", "{*}mtext") if node.text]
    return tokens[0].strip() if len(tokens) == 1 else " "


def _is_raised_citation(element: Element, name: str) -> bool:
    """In plain text, p53 with the citation 12 raised after it would read p5312."""
    if name == "sup":
        return element.find("{*}xref") is not None
    return name == "xref" and not element.text and element.find("{*}sup") is not None
