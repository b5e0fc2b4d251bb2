"""Carries a CoNLL-U tree over to our finer tokens: "IL-2-induced" is one word there, five here."""

from typing import NamedTuple

from neuevent.formats.conllu import Word
from neuevent.syntax.tokens import token_spans

PART = "part"  # the dependency between the pieces of one word


class Piece(NamedTuple):
    form: str
    glued: bool
    tag: str
    head: int  # an index into the sentence's pieces; the root has its own
    label: str
    word: int


def split_words(words: list[Word]) -> list[Piece]:
    """A word's last lettered piece takes its dependency.

    Each other lettered piece depends on the next, and digits and punctuation on the one before.
    """
    pieces: list[Piece] = []
    word_heads = []
    for number, word in enumerate(words):
        forms, starts, ends = token_spans(word.form)
        forms = forms or ["_"]
        base = len(pieces)
        solid = (
            [i for i, form in enumerate(forms) if form[0].isalpha()]
            or [i for i, form in enumerate(forms) if form[0].isalnum()]
            or [len(forms) - 1]
        )
        for i, form in enumerate(forms):
            if i in solid:
                head = next((j for j in solid if j > i), i)
            else:
                head = next((j for j in reversed(solid) if j < i), solid[0])
            glued = starts[i] == ends[i - 1] if i else base and not words[number - 1].space_after
            tag = word.tag if head == i else PART
            pieces.append(Piece(form, bool(glued), tag, base + head, PART, number))
        word_heads.append(base + solid[-1])
    for word, at in zip(words, word_heads, strict=True):
        pieces[at] = pieces[at]._replace(head=word_heads[word.head], label=word.label)
    return pieces
