"""The tagger, parser and protein recogniser, and the directory that holds them."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from neuevent.arrays import Bools, Floats, Ints, length_batches, padded
from neuevent.learning.devices import mixed_precision
from neuevent.storage import read_part, write_part
from neuevent.syntax.decoding import best_trees
from neuevent.syntax.network import SPAN_LABELS, Input, ParserHead, Sizes, Trunk, protein_head
from neuevent.syntax.tokens import Sentences

FORMAT = 1  # also covers the tokeniser and the spelling features
_BATCH_TOKENS = 2048
_NO_PROTEIN = -0.1  # a token whose log probability of being outside a name is higher is surely so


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

    @torch.no_grad()
    def analyse(
        self, sentences: Sentences, chosen: Ints | None = None, parsed: Bools | None = None
    ) -> Syntax:
        """Read the chosen sentences, by default all.

        With `parsed`, a sentence is tagged and parsed only if that says so or it has a protein.
        """
        count, given = len(sentences.word), self.input(sentences)
        tag, label = np.zeros((2, count), np.int64)
        syntax = Syntax(tag, np.arange(count), label, np.zeros((count, SPAN_LABELS), np.float32))
        with mixed_precision(self.trunk.word.device):
            for batch in length_batches(sentences.lengths, _BATCH_TOKENS, chosen):
                grid, filled = padded(sentences.offsets, batch)
                vectors = self.trunk(given, grid, filled)
                wanted = np.ones(len(batch), bool) if parsed is None else parsed[batch]
                if self.proteins is not None:
                    scores = self.proteins(vectors).float().log_softmax(2).cpu().numpy()
                    syntax.protein_scores[grid[filled]] = scores[filled]
                    wanted |= ((scores[..., 0] < _NO_PROTEIN) & filled).any(1)
                if len(rows := np.flatnonzero(wanted)):
                    self._parse(vectors[self.trunk.tensor(rows)], grid[rows], filled[rows], syntax)
        return syntax

    def _parse(self, vectors: Tensor, grid: Ints, filled: Bools, syntax: Syntax) -> None:
        tags, arcs, roles = self.parser(vectors, self.trunk.tensor(filled))
        heads = best_trees(arcs.cpu().numpy(), filled.sum(1))
        labels = self.parser.label_scores(roles, self.trunk.tensor(heads))
        syntax.tag[grid[filled]] = tags.float().cpu().numpy().argmax(2)[filled]
        syntax.head[grid[filled]] = (heads + grid[:, :1])[filled]
        syntax.label[grid[filled]] = labels.float().cpu().numpy().argmax(2)[filled]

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
