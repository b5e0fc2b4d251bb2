"""The attributes of a batch's tokens, each one array of hashes, made when first asked for.

Every array has one more entry than there are tokens, so that NONE (-1) reads as "nothing".
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np

from neuevent.annotation.graph import NONE, Node
from neuevent.arrays import Bools, Ints, ints, offsets_of, ranges
from neuevent.features.gazetteer import Gazetteer
from neuevent.features.words import Forms, character_grams, forms, lemma
from neuevent.hashing import combine, sum_by, text_hashes
from neuevent.syntax.analysis import Analysis
from neuevent.syntax.paths import PathFinder

POINTERS = {"prev", "next", "gov"}
ATTRIBUTES = {
    *Forms._fields,
    *["raw", "lemma", "tag", "pos", "relation", "entity", "node", "root", "gazette", "children"],
    *["joined", "hyphened", "entities"],
}


@dataclass(frozen=True)
class Lexicon:
    """What features know beyond the text."""

    triggers: Gazetteer
    fillers: Gazetteer
    protein_types: Sequence[str]
    longest_path: int
    attributes: Mapping[str, list[str]] = field(default_factory=dict)  # by lower-case name


class Columns:
    """`entities` are the batch's given entities, located. A `legend` collects what hashes mean."""

    def __init__(
        self,
        analysis: Analysis,
        entities: list[Node],
        lexicon: Lexicon,
        legend: dict[int, str] | None = None,
    ) -> None:
        self.analysis, self.given, self.lexicon, self.legend = analysis, entities, lexicon, legend
        self.sentences = analysis.sentences
        self.count = len(self.sentences.word)

    def hashes(self, texts: Iterable[str]) -> Ints:
        if self.legend is None:
            return text_hashes(texts)
        texts = list(texts)
        hashes = text_hashes(texts)
        self.legend.update(zip(hashes.tolist(), texts, strict=True))
        return hashes

    def sequences(self, owner: Ints, values: Ints, count: int, ordered: bool = True) -> Ints:
        """One hash for each owner's values. `owner` is sorted."""
        place = np.arange(len(owner)) - owner.searchsorted(owner)
        hashes = sum_by(owner, combine(values, place * ordered), count)
        if self.legend is not None:
            parts = np.split(values, np.searchsorted(owner, np.arange(1, count)))
            for key, part in zip(hashes.tolist(), parts, strict=False):
                self.legend[key] = " ".join(map(self.meaning, part.tolist())) or "0"
        return hashes

    def meaning(self, value: int) -> str:
        return (self.legend or {}).get(value, str(value))

    def by_word(self, texts: Iterable[str]) -> Ints:
        """From one text for each distinct word."""
        return np.append(self.hashes(texts)[self.sentences.word], 0)

    @cached_property
    def forms(self) -> list[Forms]:
        return list(map(forms, self.sentences.words))

    @cached_property
    def _form_hashes(self) -> Ints:
        return self.hashes(chain.from_iterable(self.forms)).reshape(-1, len(Forms._fields))

    def _form(self, name: str) -> Ints:
        return np.append(self._form_hashes[self.sentences.word, Forms._fields.index(name)], 0)

    def _masked(self, column: Ints) -> Ints:
        """A protein's name says nothing about its role, so only its type shows."""
        return np.where(self.in_protein, self.entity, column)

    @cached_property
    def _entity_tokens(self) -> tuple[Ints, Ints]:
        first, stop = self.analysis.extents(self.given)
        longest_first = np.argsort(first - stop, kind="stable")
        entity, token = ranges(first[longest_first], stop[longest_first])
        return longest_first[entity], token

    @cached_property
    def covering(self) -> Ints:
        """The shortest given entity over each token, or NONE."""
        entity, token = self._entity_tokens
        covering = np.full(self.count + 1, NONE)
        covering[token] = entity
        return covering

    @cached_property
    def entity(self) -> Ints:
        return np.append(self.hashes(f"[{node.type}]" for node in self.given), 0)[self.covering]

    @cached_property
    def in_protein(self) -> Bools:
        hidden = [node.type in self.lexicon.protein_types for node in self.given]
        return np.array([*hidden, False])[self.covering]

    @cached_property
    def entity_heads(self) -> Ints:
        return np.sort(ints(node.head for node in self.given))

    @cached_property
    def entity_counts(self) -> Ints:
        """Per sentence."""
        sentence = self.sentences.sentence[self.entity_heads]
        return np.bincount(sentence, minlength=len(self.sentences))

    @cached_property
    def entities(self) -> Ints:
        return np.append(np.minimum(self.entity_counts, 6)[self.sentences.sentence], 0)

    raw = cached_property(lambda self: self._form("stem"))
    word = cached_property(lambda self: self._masked(self._form("word")))
    stem = cached_property(lambda self: self._masked(self.raw))
    lemma = cached_property(
        lambda self: self._masked(self.by_word(lemma(word.word) for word in self.forms))
    )
    shape = cached_property(lambda self: self._form("shape"))
    prefix = cached_property(lambda self: self._form("prefix"))
    suffix2 = cached_property(lambda self: self._form("suffix2"))
    suffix3 = cached_property(lambda self: self._form("suffix3"))
    suffix4 = cached_property(lambda self: self._form("suffix4"))

    def _tags(self, cut: Callable[[str], str]) -> Ints:
        return np.append(self.hashes(map(cut, self.analysis.tags))[self.analysis.syntax.tag], 0)

    tag = cached_property(lambda self: self._tags(str))
    pos = cached_property(lambda self: self._masked(self._tags(lambda tag: tag[:1])))

    @cached_property
    def roots(self) -> list[str | None]:
        """Per distinct word, the trigger stem that it contains."""
        return [self.lexicon.triggers.root(word.stem) for word in self.forms]

    @cached_property
    def root(self) -> Ints:
        return self.by_word(r or word.stem for r, word in zip(self.roots, self.forms, strict=True))

    @cached_property
    def gazette(self) -> Ints:
        types = self.lexicon.triggers.types
        return self._masked(self.by_word(types[root] if root else "-" for root in self.roots))

    @cached_property
    def path_finder(self) -> PathFinder:
        return PathFinder(self.analysis.dependencies, self.sentences, self.lexicon.longest_path)

    @cached_property
    def labels(self) -> Ints:
        """The hashes of `Dependencies.names`."""
        return self.hashes(self.analysis.dependencies.names)

    @cached_property
    def relation(self) -> Ints:
        return np.append(self.labels[self.analysis.dependencies.relation], 0)

    @cached_property
    def children(self) -> Ints:
        """The relations of the token's dependents."""
        governor = self.gov[:-1]
        below = np.flatnonzero(governor != NONE)
        below = below[np.argsort(governor[below], kind="stable")]
        return self.sequences(governor[below], self.relation[below], self.count + 1, ordered=False)

    @cached_property
    def gov(self) -> Ints:
        governor = self.analysis.dependencies.governor
        return np.append(np.where(governor == np.arange(self.count), NONE, governor), NONE)

    def _neighbours(self, step: int) -> Ints:
        """The next token that way in the sentence. A protein's name is passed as one token."""
        token = np.arange(self.count + 1)
        name = np.where(self.in_protein, self.covering, -2 - token)
        starts = np.flatnonzero(np.diff(name, prepend=name[0] - 1))
        run = np.searchsorted(starts, token[:-1], "right") - 1
        beside = starts[run] - 1 if step < 0 else starts[run + 1]
        sentence = np.append(self.sentences.sentence, NONE)
        return np.append(np.where(sentence[beside] == sentence[:-1], beside, NONE), NONE)

    prev = cached_property(lambda self: self._neighbours(-1))
    next = cached_property(lambda self: self._neighbours(1))

    @cached_property
    def joined(self) -> Ints:
        """1 with no space before the token, plus 2 with none after it."""
        glued = np.append(self.sentences.glued, [False, False])
        return glued[:-1] + 2 * glued[1:]

    @cached_property
    def hyphened(self) -> Ints:
        """The stem before the hyphen, as "down" in "down-regulated"."""
        hyphen = self.word[self.prev] == self.hashes("-")[0]
        return np.where(hyphen, self.stem[self.prev[self.prev]], 0)

    def _lists(self, lists: list[list[str]]) -> tuple[Ints, Ints]:
        return offsets_of(ints(map(len, lists))), self.hashes(chain.from_iterable(lists))

    @cached_property
    def grams(self) -> tuple[Ints, Ints]:
        """Offsets by distinct word, and the hashes of character bigrams and trigrams."""
        return self._lists([character_grams(word.word) for word in self.forms])

    @cached_property
    def attributes(self) -> tuple[Ints, Ints]:
        """Offsets by given entity, and the hashes of what the protein table says of it."""
        table = self.lexicon.attributes
        return self._lists([table.get(str(node.entity).lower(), []) for node in self.given])

    def marks(self, nodes: Iterable[Node]) -> Ints:
        """The `node` attribute: the type of the best chosen node at each head, else `entity`."""
        found = sorted((n for n in nodes if n.chosen and not n.entity), key=lambda n: n.score)
        marks = self.entity.copy()
        marks[ints(node.head for node in found)] = self.hashes(node.type for node in found)
        return marks
