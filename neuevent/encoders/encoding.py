"""One batch's token vectors. A sentence is encoded once, when a stage first asks about it."""

import numpy as np
import torch

from neuevent.arrays import Floats, length_batches
from neuevent.encoders.network import WIDTH, Network
from neuevent.features.columns import Columns
from neuevent.features.frames import Candidates
from neuevent.learning.devices import mixed_precision

_BATCH_TOKENS = 2048
_BATCH_CANDIDATES = 4096


class Encoding:
    def __init__(self, network: Network, columns: Columns) -> None:
        self.network, self.columns = network, columns
        self._row = np.zeros(columns.count + 1, np.int64)
        self._vectors = torch.zeros(1, WIDTH, device=network.device)

    @torch.no_grad()
    def scores(self, stage: str, candidates: Candidates) -> Floats:
        head, sentences, token = (
            self.network.head(stage),
            self.columns.sentences,
            candidates.values["t"],
        )
        new = np.unique(sentences.sentence[token[self._row[token] == 0]])
        blocks, size = [self._vectors], len(self._vectors)
        with mixed_precision(self.network.device):
            for batch in length_batches(sentences.lengths, _BATCH_TOKENS, new):
                tokens, vectors = self.network(self.columns, batch)
                self._row[tokens] = size + np.arange(len(tokens))
                blocks.append(vectors.float())
                size += len(tokens)
            if len(new):
                self._vectors = torch.cat(blocks)
            questions = head.questions(self.columns, candidates)
            parts = np.array_split(np.arange(len(token)), len(token) // _BATCH_CANDIDATES + 1)
            scores = [head(self._vectors, self._row, questions[rows]) for rows in parts]
        return torch.cat(scores).cpu().numpy()
