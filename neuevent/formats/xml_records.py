"""Streaming the records of an XML file, which is never allowed to load anything else."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from html.entities import html5
from typing import Any

from lxml import etree

from neuevent.errors import InputError
from neuevent.formats.limits import MAX_RECORD_SIZE, too_long
from neuevent.formats.sources import HEAD_SIZE, Options, Source

Element = Any  # lxml's element type is private

_DECLARED_ENCODING = re.compile(rb"\W{0,3}<\?xml[^>]*encoding")
_POSITION = re.compile(r"(,? line \d+, column \d+|, (try|use) XML_PARSE_HUGE).*", re.DOTALL)


def stream_elements(source: Source, options: Options, names: Collection[str]) -> Iterator[Element]:
    """Each element that has one of `names`, whole. It is freed when the next is taken."""
    parser: Any = etree.XMLPullParser(
        tag=[f"{{*}}{name}" for name in names],
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    size, found = 0, False
    for chunk in _chunks(source, options):
        size += len(chunk)
        if size > MAX_RECORD_SIZE:
            raise too_long(source.name, "a record", MAX_RECORD_SIZE)
        failure = None
        try:
            root = parser.feed(chunk) if chunk else parser.close()
        except etree.XMLSyntaxError as error:
            if not chunk:  # closing ends the elements that are open, whole or not
                raise _invalid(source, error) from error
            failure = error
        for _, element in parser.read_events():
            size, found = 0, True
            yield element
            _free(element)
        if failure is not None:
            raise _invalid(source, failure) from failure
    if not found and any(local_name(child) not in ("source", "date", "key") for child in root):
        cause = f"has no <{next(iter(names))}> element; its root is <{local_name(root)}>"
        raise InputError(source.name, cause)


def local_name(element: Element) -> str:
    """The tag without its namespace, or "" for an entity reference."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def entity_text(reference: Element, source: Source) -> str:
    """The publishing DTDs, which are not loaded, name characters as HTML does."""
    if f"{reference.name};" not in html5:
        cause = f"{reference.text} is not a standard character, and XML entities are not expanded"
        raise InputError(source.name, cause, reference.getparent().sourceline)
    return html5[f"{reference.name};"]


def full_text(element: Element | None, source: Source) -> str:
    """All the text within an element, as it stands."""
    if element is None:
        return ""
    pieces = [element.text or ""]
    for child in element:
        inner = full_text(child, source) if local_name(child) else entity_text(child, source)
        pieces += [inner, child.tail or ""]
    return "".join(pieces)


def _chunks(source: Source, options: Options) -> Iterator[bytes | str]:
    """The file in pieces, the last of them empty. Its own declaration outranks `--encoding`."""
    with source.open() as stream:
        if options.encoding == Options.encoding or _DECLARED_ENCODING.match(stream.peek()):
            yield from iter(partial(stream.read, HEAD_SIZE), b"")
        else:
            with source.reading(stream).open_text(options.encoding) as text:
                yield from iter(partial(text.read, HEAD_SIZE), "")
    yield b""


def _free(element: Element) -> None:
    element.clear()
    for node in (element, *element.iterancestors()):
        while node.getparent() is not None and node.getprevious() is not None:
            del node.getparent()[0]


def _invalid(source: Source, error: Any) -> InputError:
    cause = " ".join(_POSITION.sub("", str(error.msg)).split())
    if "encoding" in cause.lower():
        cause += "; correct the XML declaration or, if it has none, use --encoding"
    return InputError(source.name, f"not valid XML: {cause}", error.lineno or None)
