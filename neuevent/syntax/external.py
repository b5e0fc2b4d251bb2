"""Parses from other parsers, laid over a document's text."""

import re
from typing import NamedTuple

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.formats.conllu import Word, parse_conllu
from neuevent.syntax.pieces import Piece, split_words
from neuevent.syntax.tokens import token_spans

# How Penn Treebank tools write what they have read.
_ESCAPES = {
    **dict(zip(["-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"], "()[]{}", strict=True)),
    **dict.fromkeys(["``", "''"], '"'),
}
_BLANK = re.compile(r"[\s\u200b\ufeff]*")


class Placed(NamedTuple):
    pieces: list[Piece]
    spans: list[tuple[int, int]]
    lines: list[int]  # of the CoNLL-U file


def placed_sentences(document: Document) -> list[Placed]:
    """The sentences of the document's own parse, which must spell out its whole text."""
    assert document.parse is not None
    source, text, at = document.parse.source, document.text, 0
    sentences = []
    for words in parse_conllu(document.parse.conllu, source):
        spans, written = list[tuple[int, int]](), list[Word]()
        for word in words:
            start, at = _place(word, text, at, source)
            written.append(word._replace(form=text[start:at]))
            _, starts, ends = token_spans(text[start:at])
            pieces = zip((starts + start).tolist(), (ends + start).tolist(), strict=True)
            spans += list(pieces) or [(start, at)]
        split = split_words(written)
        sentences.append(Placed(split, spans, [words[piece.word].line for piece in split]))
    if rest := token_spans(text[at:])[0]:
        raise InputError(source, f"ends before the text does, at {' '.join(rest[:5])!r}")
    return sentences


def _place(word: Word, text: str, at: int, source: str) -> tuple[int, int]:
    blank = _BLANK.match(text, at)
    start = blank.end() if blank else at
    for form in (word.form, _ESCAPES.get(word.form, word.form)):
        if form and text.startswith(form, start):
            return start, start + len(form)
    cause = (
        f"the word {word.form!r} is not next in the text, which has {text[start : start + 20]!r}"
    )
    raise InputError(source, cause, word.line)
