"""Putting mentions on the text, when a file may count its offsets in any of several ways."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from neuevent.annotation.document import Span
from neuevent.formats.limits import MAX_RECORD_SIZE, too_long

# How far from its offsets a tagger's mention may lie and still be the one that was meant.
NEARBY = 20

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
)
_UNEVEN = re.compile(r"\r\n|[\r\n\x80-\U0010ffff]")

Spans = tuple[Span, ...]


class Claim(NamedTuple):
    """Where a file says that a mention is, and what it says stands there, if it says."""

    spans: Spans
    quote: str | None


def covered_text(text: str, spans: Spans) -> str:
    return " ".join([text[start:end] for start, end in spans])


def check_extent(text: str, claims: Iterable[Claim], source: str, line: int | None) -> None:
    """Each mention keeps a copy of its text, so a small file could otherwise fill the memory."""
    lengths = [end - start for spans, _ in claims for start, end in spans]
    if sum([length for length in lengths if 0 < length <= 4 * len(text)]) > MAX_RECORD_SIZE:
        raise too_long(source, "the text of all mentions together", MAX_RECORD_SIZE, line)


def place(text: str, claims: Sequence[Claim], *, ignore_case: bool = False) -> list[Spans | None]:
    """Character offsets for each claim, or None where the text does not say what is quoted.

    A file counts in one way throughout, so the way that places the most quotes is used for all.
    """

    def checked(spans: Spans | None, quote: str | None) -> Spans | None:
        if not spans or not all(0 <= start <= end <= len(text) for start, end in spans):
            return None
        if quote is None or _agree(covered_text(text, spans), quote, ignore_case):
            return spans
        return None

    best = [checked(*claim) for claim in claims]
    if None in best and any(claim.quote for claim in claims):
        for convert in _countings(text):
            placed = [checked(_converted(spans, convert), quote) for spans, quote in claims]
            if placed.count(None) < best.count(None):
                best = placed
            if None not in best:
                break
    return best


def place_tagged(text: str, claims: Sequence[Claim], bases: Sequence[int]) -> list[Spans | None]:
    """Like `place`, for a tagger's output, whose case may differ and whose offsets may slip.

    The offset of the text's first character is whichever of `bases` places the most.
    """
    attempts = []
    for base in dict.fromkeys(bases):
        moved = [Claim(shifted(spans, -base), quote) for spans, quote in claims] if base else claims
        exact = zip(place(text, moved, ignore_case=True), moved, strict=True)
        attempts.append([spans or _nearby(text, claim) for spans, claim in exact])
        if None not in attempts[-1]:
            break
    return min(attempts, key=lambda placed: placed.count(None))


def shifted(spans: Spans, distance: int) -> Spans:
    return (
        tuple([(start + distance, end + distance) for start, end in spans]) if distance else spans
    )


def _agree(found: str, quote: str, ignore_case: bool) -> bool:
    if found == quote:
        return True
    if "\n" in found or "\r" in found:
        quote = quote.replace("\\n", " ").replace("\\r", " ")
    found, quote = (
        "".join(unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).split())
        for text in (found, quote)
    )
    return found.casefold() == quote.casefold() if ignore_case else found == quote


def _converted(spans: Spans, convert: Callable[[int], int]) -> Spans:
    return tuple((convert(start), convert(end)) for start, end in spans)


def _countings(text: str) -> Iterator[Callable[[int], int]]:
    """Each other way to count `text`, as a function from its offsets to ours."""
    uneven = list(_UNEVEN.finditer(text))
    kinds = {match[0] for match in uneven}
    units: list[Callable[[str], int]] = [
        len,
        lambda character: len(character.encode("utf-16-le", "surrogatepass")) // 2,
        lambda character: len(character.encode("utf-8", "surrogatepass")),
    ]
    seen = [{kind: len(kind) for kind in kinds}]
    for unit, line_break, counts_mark in product(units, (None, 1, 2), (True, False)):
        widths = {
            kind: line_break or len(kind) if kind[0] in "\r\n" else unit(kind) for kind in kinds
        }
        if "\ufeff" in widths and not counts_mark:
            widths["\ufeff"] = 0
        if widths not in seen:
            seen.append(widths)
            yield _converter(uneven, widths)


def _converter(uneven: list[re.Match[str]], widths: dict[str, int]) -> Callable[[int], int]:
    theirs, shifts = [0], [0]
    for match in uneven:
        shifts.append(shifts[-1] + widths[match[0]] - len(match[0]))
        theirs.append(match.end() + shifts[-1])
    return lambda offset: offset - shifts[bisect_right(theirs, offset) - 1]


def _nearby(text: str, claim: Claim) -> Spans | None:
    if len(claim.spans) != 1 or not claim.quote or not claim.quote.strip():
        return None
    start = claim.spans[0][0]
    if not -NEARBY <= start < len(text) or claim.spans[0][1] < 0:
        return None
    quote = claim.quote.lower()
    starts = range(max(0, start - NEARBY), start + NEARBY + 1)
    for first in sorted(starts, key=lambda first: abs(first - start)):
        end = first + len(quote)
        inside_a_word = text[first - 1 : first].isalnum() or text[end : end + 1].isalnum()
        if end <= len(text) and not inside_a_word and text[first:end].lower() == quote:
            return ((first, end),)
    return None
