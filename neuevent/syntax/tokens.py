"""Fine-grained tokens, which do not depend on entities."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from neuevent.arrays import Bools, Ints, ints

# Soft hyphens, zero-width characters and combining accents neither make a token nor break one.
_INVISIBLE = "\u00ad\u200b-\u200d\u2060\ufeff\u0300-\u036f"
# Letters and the digits after them ("H3", "K27", "me3"), a number, or one other character.
_TOKEN = re.compile(rf"([^\W\d_]+(?:[{_INVISIBLE}]+[^\W\d_]*)*\d*|\d+(?:\.\d+)?|[^\s{_INVISIBLE}])")
_PUNCTUATION = {
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("∕⁄", "/"),
}
_LONGEST_WORD = 40


def token_spans(text: str) -> tuple[list[str], Ints, Ints]:
    """The tokens of a text, their starts and their ends."""
    parts = _TOKEN.split(text)
    edges = np.cumsum(ints(map(len, parts)))
    return parts[1::2], edges[:-1:2], edges[1::2]


def has_tokens(text: str) -> bool:
    return _TOKEN.search(text) is not None


def normalise(token: str) -> str:
    """The spelling that models see: "NF‐κB" and "NF-kappaB" are one word."""
    if not token.isascii():
        token = "".join(map(_plain, unicodedata.normalize("NFKD", token))) or token
    return token[:_LONGEST_WORD]


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if unicodedata.category(character) in ("Mn", "Cf", "Zs"):
        return ""
    name = unicodedata.name(character, "")
    if name.startswith("GREEK") and "LETTER" in name:
        letter = name.split()[-1].lower().replace("lamda", "lambda")
        return letter.capitalize() if character.isupper() else letter
    return _PUNCTUATION.get(character, character)


def shape(word: str) -> str:
    """Case and digits, with runs cut to two: "Stat3" gives "Xxxd"."""
    classes = "".join(
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word
    )
    return re.sub(r"(.)\1\1+", r"\1\1", classes)


@dataclass(frozen=True)
class Sentences:
    """The tokens of many sentences, end to end."""

    words: list[str]  # the distinct normalised spellings
    word: Ints  # per token, an index into `words`
    glued: Bools  # per token: no space before it
    offsets: Ints  # sentence i is tokens offsets[i]:offsets[i + 1]
    inputs: dict[object, Any] = field(default_factory=dict)  # what each network has made of them

    @classmethod
    def of(cls, tokens: Sequence[str], glued: Bools, offsets: Ints) -> "Sentences":
        words: dict[str, int] = {}
        index = {t: words.setdefault(normalise(t), len(words)) for t in dict.fromkeys(tokens)}
        return cls(list(words), ints(map(index.__getitem__, tokens)), glued, offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @cached_property
    def sentence(self) -> Ints:
        """The sentence of each token."""
        return np.repeat(np.arange(len(self)), self.lengths)
