"""The tagger, parser and protein recogniser, and the directory that holds them."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from neuevent.arrays import Bools, Floats, Ints, length_batches, padded
from neuevent.storage import read_part, write_part
from neuevent.syntax.decoding import best_trees
from neuevent.syntax.network import SPAN_LABELS, Input, ParserHead, Sizes, Trunk, protein_head
from neuevent.syntax.tokens import Sentences

FORMAT = 1  # also covers the tokeniser and the spelling features
_BATCH_TOKENS = 2048


@dataclass(frozen=True)
class Syntax:
    """Per token. A token of a sentence that was not parsed is a root with tag and label 0."""

    tag: Ints
    head: Ints  # a token index; a root is its own head
    label: Ints
    protein_scores: Floats  # log probabilities of the span labels


class Analyser(nn.Module):
    def __init__(
        self,
        words: list[str],
        tags: list[str],
        labels: list[str],
        sizes: Sizes,
        finds_proteins: bool,
    ) -> None:
        super().__init__()
        self.words, self.tags, self.labels, self.sizes = words, tags, labels, sizes
        self.vocabulary = {word: row for row, word in enumerate(words, 1)}
        self.trunk = Trunk(len(words) + 1, sizes)
        self.parser = ParserHead(len(tags), len(labels), sizes)
        self.proteins = protein_head(sizes) if finds_proteins else None
        self.scores: dict[str, Any] = {}

    def input(self, sentences: Sentences) -> Input:
        """Kept for as long as the sentences are, since an event encoder reads them again."""
        if self not in sentences.inputs:
            sentences.inputs[self] = Input(sentences, self.vocabulary)
        return sentences.inputs[self]

    def encode(self, sentences: Sentences, chosen: Ints) -> Iterator[tuple[Ints, Bools, Tensor]]:
        """The trunk's vectors for the chosen sentences, in batches of (grid, filled, vectors)."""
        given = self.input(sentences)
        for batch in length_batches(sentences.lengths, _BATCH_TOKENS, chosen):
            grid, filled = padded(sentences.offsets, batch)
            yield grid, filled, self.trunk(given, grid, filled)

    @torch.no_grad()
    def analyse(self, sentences: Sentences, chosen: Ints | None = None) -> Syntax:
        """Tag and parse the chosen sentences, by default all."""
        count = len(sentences.word)
        tag, label = np.zeros((2, count), np.int64)
        head = np.arange(count)
        proteins = np.zeros((count, SPAN_LABELS), np.float32)
        chosen = np.arange(len(sentences)) if chosen is None else chosen
        for grid, filled, vectors in self.encode(sentences, chosen):
            tokens, vectors = grid[filled], vectors.contiguous()
            tags, arcs, roles = self.parser(vectors, self.trunk.tensor(filled))
            heads = best_trees(arcs.cpu().numpy(), filled.sum(1))
            labels = self.parser.label_scores(roles, self.trunk.tensor(heads))
            tag[tokens] = tags.cpu().numpy().argmax(2)[filled]
            head[tokens] = (heads + grid[:, :1])[filled]
            label[tokens] = labels.cpu().numpy().argmax(2)[filled]
            if self.proteins is not None:
                proteins[tokens] = self.proteins(vectors).log_softmax(2).cpu().numpy()[filled]
        return Syntax(tag, head, label, proteins)

    def write(self, folder: Path) -> None:
        facts = {
            "format": FORMAT,
            "scores": self.scores,
            "sizes": asdict(self.sizes),
            "finds_proteins": self.proteins is not None,
            "tags": self.tags,
            "labels": self.labels,
            "words": self.words,
        }
        write_part(folder, "analyser", facts, {k: v.half() for k, v in self.state_dict().items()})

    @classmethod
    def read(cls, folder: Path) -> "Analyser":
        with read_part(folder, "analyser", FORMAT) as (facts, tensors):
            analyser = cls(
                facts["words"],
                facts["tags"],
                facts["labels"],
                Sizes(**facts["sizes"]),
                facts["finds_proteins"],
            )
            analyser.load_state_dict(tensors)
            analyser.scores = facts["scores"]
        return analyser.eval()
