"""A vocabulary and first word vectors, from co-occurrence in the training text."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from neuevent.syntax.network import Input
from neuevent.syntax.tokens import Sentences


def frequent_words(texts: Sequence[Sentences], most: int) -> list[str]:
    """Lower-case words seen twice or more, the most frequent first."""
    counts: Counter[str] = Counter()
    for text in texts:
        for word, count in zip(text.words, np.bincount(text.word).tolist(), strict=True):
            counts[word.lower()] += count
    return [word for word, count in counts.most_common(most) if count > 1]


def word_vectors(texts: Sequence[Input], rows: int, width: int) -> torch.Tensor:
    """Factorised positive mutual information with neighbours (Levy and Goldberg 2014)."""
    word = np.concatenate([text.row[text.word] for text in texts])
    blocks = []
    for distances in ([-1], [1], [-2], [2], [-5, -4, -3, 3, 4, 5]):
        neighbour = np.concatenate([np.roll(word, distance) for distance in distances])
        pairs = (np.ones(len(neighbour), np.float32), (np.tile(word, len(distances)), neighbour))
        counts = sparse.csr_array(pairs, shape=(rows, rows)).tocoo()
        context = counts.sum(0) ** 0.75
        expected = counts.sum(1)[counts.row] * context[counts.col] / context.sum()
        counts.data = np.maximum(np.log(counts.data / expected), 0)
        blocks.append(counts)
    matrix = sparse.hstack(blocks).tocsr()
    left, values, _ = randomized_svd(matrix, width, n_iter=4, random_state=0)
    vectors = torch.zeros(rows, width)
    vectors[:, : len(values)] = torch.as_tensor(left * np.sqrt(values))
    return torch.nn.functional.normalize(vectors) * 0.5 * width**0.5
