"""Trains the analyser on several sources at once. Auxiliary ones get heads that are not kept."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from tqdm import tqdm

from neuevent.arrays import Ints, length_batches, padded
from neuevent.learning.checkpoints import Run
from neuevent.learning.devices import mixed_precision
from neuevent.storage import check_replaceable, replacing
from neuevent.syntax.analyser import Analyser
from neuevent.syntax.decoding import best_spans
from neuevent.syntax.network import SPAN_LABELS, Input, ParserHead, Sizes, protein_head
from neuevent.syntax.pieces import PART
from neuevent.syntax.supervision import Mentions, Treebank
from neuevent.syntax.word_vectors import frequent_words, word_vectors

logger = logging.getLogger(__name__)

_VOCABULARY = 20_000
_BATCH_TOKENS = 600
_LEARNING_RATE = 3e-3
_AUXILIARY_SENTENCES = 0.6  # per epoch and source, as a share of the main treebank


@dataclass
class _Task:
    source: Treebank | Mentions
    head: nn.Module
    given: Input
    per_epoch: int

    def loss(self, analyser: Analyser, batch: Ints) -> Tensor:
        source, tensor = self.source, analyser.trunk.tensor
        grid, filled = padded(source.sentences.offsets, batch)
        vectors = analyser.trunk(self.given, grid, filled).contiguous()

        def entropy(scores: Tensor, answers: Ints) -> Tensor:
            wanted = tensor(np.where(filled, answers, -1)).flatten()
            return F.cross_entropy(scores.float().flatten(0, 1), wanted, ignore_index=-1)

        if isinstance(source, Mentions):
            return 3 * entropy(self.head(vectors), source.label[grid])
        assert isinstance(self.head, ParserHead)
        tags, arcs, roles = self.head(vectors, tensor(filled))
        heads = source.head[grid] - grid[:, :1]
        labels = self.head.label_scores(roles, tensor(heads))
        return (
            entropy(arcs, heads)
            + entropy(labels, source.label[grid])
            + 0.5 * entropy(tags, source.tag[grid])
        )


def train_analyser(
    treebanks: Sequence[Treebank],
    mentions: Sequence[Mentions],
    output: Path,
    *,
    devel: Treebank | None = None,
    devel_mentions: Mentions | None = None,
    epochs: int,
    device: torch.device,
    seed: int = 0,
    sizes: Sizes | None = None,
    checkpoints: Path | None = None,
    resume: bool = False,
) -> Analyser:
    """The first of `treebanks` and of `mentions` set the conventions."""
    check_replaceable(output, "analyser")
    torch.manual_seed(seed)
    analyser, tasks = _prepare(treebanks, mentions, sizes or Sizes())
    modules = nn.ModuleList([analyser, *(task.head for task in tasks)]).to(device)
    optimiser = torch.optim.AdamW(
        modules.parameters(), _LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.02, fused=True
    )
    digest = sha256(repr((epochs, seed, sizes, analyser.words)).encode())
    for task in tasks:
        digest.update(task.source.sentences.word.tobytes() + task.source.label.tobytes())
    run = Run(checkpoints, resume, digest.hexdigest())
    tables = {"live": [parameter.data for parameter in modules.parameters()]}
    history = run.restore(tables, optimiser)
    for epoch in range(len(history), epochs):
        torch.manual_seed(seed * 1000 + epoch)
        random = np.random.default_rng([seed, epoch])
        batches = [
            (task, batch)
            for task in tasks
            for batch in length_batches(
                task.source.sentences.lengths,
                _BATCH_TOKENS,
                random.permutation(len(task.source.sentences))[: task.per_epoch],
            )
        ]
        modules.train()
        order = tqdm(
            random.permutation(len(batches)), f"Epoch {epoch + 1}", leave=False, disable=None
        )
        for step, index in enumerate(order):
            task, batch = batches[index]
            done = (epoch + (step + 1) / len(batches)) / epochs
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(done / 0.02, 1.02 - done)
            with mixed_precision(device):
                loss = task.loss(analyser, batch)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        analyser.eval()
        scores = {
            **(parsing_scores(analyser, devel) if devel else {}),
            **(protein_scores(analyser, devel_mentions) if devel_mentions else {}),
        }
        history.append({"epoch": epoch + 1, **scores})
        run.save(tables, optimiser, history)
        figures = "".join(f"  {name} {score:.2f}" for name, score in scores.items())
        logger.info("Epoch %d of %d%s", epoch + 1, epochs, figures)
    analyser.scores = {name: score for name, score in history[-1].items() if name != "epoch"}
    with replacing(output, "analyser") as folder:
        analyser.write(folder)
    run.finish()
    return analyser.eval()


def _prepare(
    treebanks: Sequence[Treebank], mentions: Sequence[Mentions], sizes: Sizes
) -> tuple[Analyser, list[_Task]]:
    sources: list[Treebank | Mentions] = [*treebanks, *mentions]
    main = treebanks[0]
    words = frequent_words([source.sentences for source in sources], _VOCABULARY)
    analyser = Analyser(words, main.tags, main.labels, sizes, finds_proteins=bool(mentions))
    tasks = []
    for source in sources:
        head: nn.Module
        per_epoch = len(source.sentences)
        if source is main:
            head = analyser.parser
        elif analyser.proteins is not None and source is mentions[0]:
            head = analyser.proteins
        else:
            per_epoch = round(_AUXILIARY_SENTENCES * len(main.sentences))
            if isinstance(source, Treebank):
                head = ParserHead(len(source.tags), len(source.labels), sizes)
            else:
                head = protein_head(sizes)
        tasks.append(_Task(source, head, Input(source.sentences, analyser.vocabulary), per_epoch))
    trunk = analyser.trunk
    trunk.word.data = word_vectors([task.given for task in tasks], len(words) + 1, sizes.word)
    for table in (trunk.spelling, trunk.shape, trunk.spacing):
        nn.init.normal_(table, std=0.3)
    return analyser, tasks


def parsing_scores(analyser: Analyser, gold: Treebank) -> dict[str, float]:
    """Accuracy in percent over the treebank's own words, punctuation included."""
    found = analyser.analyse(gold.sentences)
    words = np.flatnonzero(np.array(gold.labels)[gold.label] != PART)
    # A word's dependency is that of the piece through which the predicted tree leaves it.
    top = words
    for _ in range(np.bincount(gold.word).max()):
        top = np.where(gold.word[found.head[top]] == gold.word[top], found.head[top], top)
    attached = gold.word[found.head[top]] == gold.word[gold.head[words]]
    labelled = (
        np.array(analyser.labels)[found.label[top]] == np.array(gold.labels)[gold.label[words]]
    )
    tagged = np.array(analyser.tags)[found.tag[top]] == np.array(gold.tags)[gold.tag[words]]
    right = {"tags": tagged, "UAS": attached, "LAS": attached & labelled}
    return {name: round(100 * float(hits.mean()), 2) for name, hits in right.items()}


def protein_scores(analyser: Analyser, gold: Mentions) -> dict[str, float]:
    """F in percent over exact token spans."""
    scores = analyser.analyse(gold.sentences).protein_scores
    found, wanted = (
        set(zip(*best_spans(given, gold.sentences.offsets), strict=True))
        for given in (scores, np.eye(SPAN_LABELS, dtype=np.float32)[gold.label])
    )
    return {"protein F": round(200 * len(found & wanted) / (len(found) + len(wanted)), 2)}
