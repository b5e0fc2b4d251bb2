"""CoNLL-U, as far as a tagger and parser need it."""

from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

from neuevent.errors import InputError


class Word(NamedTuple):
    form: str
    tag: str  # XPOS, or UPOS where there is none
    head: int  # an index into the sentence; the root has its own
    label: str
    space_after: bool
    line: int


def parse_conllu(text: str, source: str) -> Iterator[list[Word]]:
    """The sentences of a file. Multiword ranges and empty nodes are not words, and are skipped."""
    words: list[Word] = []
    for number, line in enumerate([*StringIO(text, newline=None).read().split("\n"), ""], 1):
        if not line.strip():
            if words:
                _check_tree(words, source)
                yield words
            words = []
        elif not line.startswith("#"):
            columns = line.split("\t")
            if len(columns) < 10:
                cause = f"expected 10 tab-separated CoNLL-U columns, found {len(columns)}"
                raise InputError(source, cause, number)
            index, form, _, upos, xpos, _, head, label, _, misc = columns[:10]
            if "-" in index or "." in index:
                continue
            if index != str(len(words) + 1):
                raise InputError(source, f"expected word {len(words) + 1}, found {index!r}", number)
            if not head.isdecimal():
                raise InputError(source, f"the head {head!r} is not a word number", number)
            words.append(
                Word(
                    form=form,
                    tag=upos if xpos == "_" else xpos,
                    head=(int(head) or int(index)) - 1,
                    label=label,
                    space_after="SpaceAfter=No" not in misc,
                    line=number,
                )
            )


def _check_tree(words: list[Word], source: str) -> None:
    for word in words:
        if word.head >= len(words):
            raise InputError(source, f"the head {word.head + 1} is not in the sentence", word.line)
    ancestors = [word.head for word in words]
    for _ in range(len(words).bit_length()):
        ancestors = [ancestors[ancestor] for ancestor in ancestors]
    for word, top in zip(words, ancestors, strict=True):
        if words[top].head != top:
            raise InputError(source, "the heads form a cycle", word.line)
