"""What the analyser learns from: treebanks and corpora of protein mentions, as labelled tokens."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from neuevent.annotation.conventions import default_conventions
from neuevent.arrays import Ints, ints, offsets_of
from neuevent.errors import InputError
from neuevent.formats import read_documents
from neuevent.formats.conllu import parse_conllu
from neuevent.syntax.decoding import span_labels
from neuevent.syntax.pieces import split_words
from neuevent.syntax.sentences import segment
from neuevent.syntax.tokens import Sentences


@dataclass(frozen=True)
class Treebank:
    sentences: Sentences
    tags: list[str]
    labels: list[str]
    tag: Ints
    head: Ints
    label: Ints
    word: Ints  # the treebank's own word that each token is a piece of

    @classmethod
    def read(cls, path: Path) -> "Treebank":
        try:
            with (gzip.open if path.suffix == ".gz" else open)(
                path, "rt", encoding="utf-8-sig"
            ) as file:
                trees = [split_words(words) for words in parse_conllu(file.read(), str(path))]
        except (UnicodeError, EOFError, gzip.BadGzipFile) as error:
            raise InputError(path, f"cannot be read as UTF-8 CoNLL-U ({error})") from error
        if not trees:
            raise InputError(path, "holds no sentence")
        forms, glued, tags, heads, labels, words = zip(*(p for t in trees for p in t), strict=True)
        sentences = Sentences.of(forms, np.array(glued), offsets_of(ints(map(len, trees))))
        first = sentences.offsets[sentences.sentence]
        tag_names, tag = np.unique(tags, return_inverse=True)
        label_names, label = np.unique(labels, return_inverse=True)
        head, word = first + heads, first + words
        return cls(sentences, tag_names.tolist(), label_names.tolist(), tag, head, label, word)


@dataclass(frozen=True)
class Mentions:
    sentences: Sentences
    label: Ints = field(repr=False)

    @classmethod
    def read(cls, paths: Sequence[Path]) -> "Mentions":
        text = segment(list(read_documents(paths, answers=False)))
        proteins = default_conventions().protein_types
        found = [
            (number, entity.spans[0])
            for number, document in enumerate(text.documents)
            for entity in document.entities
            if entity.type in proteins and len(entity.spans) == 1
        ]
        if not found:
            raise InputError(paths[0], f"holds no entity of the types {', '.join(proteins)}")
        numbers, spans = zip(*found, strict=True)
        first, stop = text.tokens_of(ints(numbers), spans)
        return cls(text.sentences, span_labels(len(text.start), first, stop, np.zeros_like(first)))
