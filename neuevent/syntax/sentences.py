"""Sentence splitting for biomedical prose, by rule."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from neuevent.annotation.document import Document, Span
from neuevent.arrays import Bools, Ints, ints, offsets_of
from neuevent.syntax.external import Placed
from neuevent.syntax.segmented import Segmented
from neuevent.syntax.tokens import Sentences, token_spans

MAX_SENTENCE_TOKENS = 250  # longer runs, such as flattened tables, are read in parts

_NEVER_FINAL = {
    *["approx", "ca", "cf", "dr", "drs", "e.g", "eg", "eq", "eqs", "fig", "figs", "i.e", "ie"],
    *["mol", "prof", "ref", "refs", "st", "suppl", "tab", "viz", "vol", "vs"],
}
_FINAL_BEFORE_CAPITAL = {
    *["al", "cat", "co", "corp", "cv", "etc", "exp", "hr", "inc", "ltd", "min", "no", "nos"],
    *["pp", "pv", "resp", "sec", "sp", "spp", "ssp", "subsp", "temp", "var", "wt"],
}
_JOINING_WORDS = {
    *["a", "an", "and", "as", "at", "between", "by", "for", "from", "in", "of", "on", "or"],
    *["that", "the", "to", "via", "with"],
}
_STOP = re.compile(r"""[.!?]["'’”)\]]*(?=\s+(\S{1,40}))""")
_LAST_WORD = re.compile(r"[^\s(\[]*$")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]")
_LINE = re.compile(r"[^\n\r\f\v\x85\u2028\u2029]*(?:\r\n|.|$)", re.DOTALL)
_WRAP_WIDTHS = range(20, 161)


def _ends_sentence(before: str, after: str) -> bool:
    """Whether a full stop between two words ends a sentence."""
    word = before.lower()
    if word in _NEVER_FINAL and not before.isupper():
        return False
    if (word in _FINAL_BEFORE_CAPITAL and not before.isupper()) or _DOTTED.fullmatch(word):
        return after.istitle() and after.rstrip(",").isalpha()
    if len(before) == 1 and before.isupper():
        # "E. coli" and "J. R. Smith" go on, but "protein kinase C. p53 then" does not.
        epithet = re.match(r"[a-z]{3,}(?!\w)", after)
        return not (epithet or re.fullmatch(r"[A-Z]\.", after))
    return True


def _stops(text: str) -> Iterator[int]:
    for stop in _STOP.finditer(text):
        at, after = stop.start(), stop[1]
        if after[0] in ",;:.)]":
            continue
        if text[at] == ".":
            before = _LAST_WORD.findall(text[max(0, at - 10) : at])[0]
            if _ends_sentence(before, after):
                yield stop.end()
        elif not after.isalpha() or not after.islower():
            yield stop.end()


def _paragraphs(text: str) -> Iterator[list[tuple[int, str]]]:
    """Runs of lines with no blank one, as (start, line)."""
    lines: list[tuple[int, str]] = []
    for line in _LINE.finditer(text):
        if line[0].strip():
            lines.append((line.start(), line[0].rstrip()))
        elif lines:
            yield lines
            lines = []


def _line_breaks(text: str) -> Iterator[int]:
    """The starts of lines that begin a sentence, as opposed to continuing a hard-wrapped one."""
    for lines in _paragraphs(text):
        yield lines[0][0]
        breaks = [
            (start, above, above.rsplit(None, 1)[-1], below.split(None, 1)[0])
            for (_, above), (start, below) in pairwise(lines)
        ]
        unfinished = [
            last in _JOINING_WORDS
            or last[-1] in ",-/("
            or (last[-1] not in ".!?" and re.fullmatch(r"[a-z]+\W*", first) is not None)
            for _, _, last, first in breaks
        ]
        width = max(len(line) for _, line in lines)
        wrapped = width in _WRAP_WIDTHS and any(unfinished)
        for (start, above, _, first), goes_on in zip(breaks, unfinished, strict=True):
            full = wrapped and len(above) + 1 + len(first) > 0.85 * width
            if not (goes_on or full):
                yield start


def _split(document: Document, starts: Ints, ends: Ints) -> Ints:
    """The first token of each sentence."""
    count = len(starts)
    cuts = [0, *_stops(document.text), *_line_breaks(document.text)]
    cuts += [edge for section in document.sections for edge in (section.start, section.end)]
    covering = np.zeros(count + 2, np.int64)
    given = [entity for entity in document.entities if entity.given]
    first = np.searchsorted(ends, ints(entity.start for entity in given), "right")
    stop = np.searchsorted(starts, ints(entity.end for entity in given))
    np.add.at(covering, first + 1, 1)
    np.add.at(covering, np.maximum(stop, first + 1), -1)
    may_start = np.cumsum(covering)[:count] == 0
    firsts = np.unique(np.searchsorted(starts, cuts))
    firsts = firsts[firsts < count]
    firsts = firsts[may_start[firsts]]
    lengths = np.diff(firsts, append=count)
    extra = [
        cut
        for start, length in zip(firsts.tolist(), lengths.tolist(), strict=True)
        if length > MAX_SENTENCE_TOKENS
        for cut in _forced_cuts(document.text, starts, ends, may_start, start, start + length)
    ]
    return np.union1d(firsts, ints(extra))


def _forced_cuts(
    text: str, starts: Ints, ends: Ints, may_start: Bools, start: int, stop: int
) -> Iterator[int]:
    """Cut an overlong run outside entities, and if possible after a semicolon, comma or space."""
    while stop - start > MAX_SENTENCE_TOKENS:
        start = max(
            range(start + MAX_SENTENCE_TOKENS // 2, start + MAX_SENTENCE_TOKENS),
            key=lambda at: (
                may_start[at],
                ",;".find(text[starts[at - 1]]),
                starts[at] > ends[at - 1],
                at,
            ),
        )
        yield start


def segment(documents: list[Document], parses: Mapping[int, list[Placed]] = {}) -> Segmented:
    """A document that has a parse, by its position, gets that one's sentences and words."""
    tokens: list[str] = []
    none = ints([])
    starts, ends, firsts = [none], [none], [none]
    for number, document in enumerate(documents):
        if parse := parses.get(number):
            forms = [piece.form for sentence in parse for piece in sentence.pieces]
            start, end = np.array([span for sentence in parse for span in sentence.spans]).T
            first = offsets_of(ints(len(sentence.pieces) for sentence in parse))[:-1]
        else:
            forms, start, end = token_spans(document.text)
            first = _split(document, start, end)
        firsts.append(first + len(tokens))
        starts.append(start)
        ends.append(end)
        tokens += forms
    start, end = np.concatenate(starts), np.concatenate(ends)
    offsets = np.append(np.concatenate(firsts), len(tokens))
    glued = start == np.roll(end, 1)
    glued[offsets[:-1]] = False
    document_offsets = offsets_of(ints(map(len, starts[1:])))
    return Segmented(documents, Sentences.of(tokens, glued, offsets), start, end, document_offsets)


def sentence_spans(document: Document) -> tuple[Span, ...]:
    return segment([document]).sentence_spans()[0]
