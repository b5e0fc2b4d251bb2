"""What can be said of a word by its spelling alone."""

import re
from functools import lru_cache
from typing import NamedTuple

import Stemmer

from neuevent.syntax.tokens import shape

_DIGITS = re.compile(r"\d+")
_STEMMER = Stemmer.Stemmer("porter", 0)


class Forms(NamedTuple):
    word: str  # in lower case, with any number as 0
    stem: str
    shape: str
    prefix: str
    suffix2: str
    suffix3: str
    suffix4: str


@lru_cache(maxsize=1 << 16)
def forms(spelling: str) -> Forms:
    word = _DIGITS.sub("0", spelling.lower())
    stem = _STEMMER.stemWord(word) or word
    return Forms(word, stem, shape(spelling), word[:4], word[-2:], word[-3:], word[-4:])


@lru_cache(maxsize=1 << 16)
def lemma(word: str) -> str:
    import simplemma  # its dictionary is slow to load, and few templates need it

    return simplemma.lemmatize(word, lang="en").lower()


def character_grams(word: str) -> list[str]:
    return [word[i : i + size] for size in (2, 3) for i in range(len(word) - size + 1)]
