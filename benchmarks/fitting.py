"""Our hinge solver against scikit-learn's, on the pipeline's own feature matrices.

python benchmarks/fitting.py CORPUS [cpu|cuda]
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from neuevent.learning.classifier import Linear
from neuevent.model.config import load_config
from neuevent.model.corpus import read_corpus
from neuevent.model.training import fit_stages
from neuevent.storage import SHIPPED
from neuevent.syntax.analyser import Analyser


def main(corpus: Path, device: torch.device) -> None:
    train, devel = read_corpus([corpus], "utf-8")
    config = load_config("pipeline", {"extractor.lambda": 1})
    # The devel documents only lend their rows here; neither solver is fitted to them.
    _, trainer = fit_stages(config, Analyser.read(SHIPPED), train + devel, device)
    print(
        "| Stage | Examples | Ours | Devel accuracy | `LinearSVC` at its best C | "
        "Devel accuracy | Ratio |"
    )
    for stage in ("trigger", "edge"):
        lesson = trainer.lessons[stage]
        held = trainer.analysis.text.document[lesson.candidates.values["t"]] >= len(train)
        rows, others = np.flatnonzero(~held), np.flatnonzero(held)
        features, answers, right = (
            lesson.features[rows],
            lesson.answers[rows],
            lesson.answers[others],
        )

        start = time.perf_counter()
        linear = Linear.fit(features, answers, len(lesson.classes), config.hinge(stage), device, 0)
        ours = time.perf_counter() - start
        accuracy = (linear.scores(lesson.features[others]).argmax(1) == right).mean()

        # Without its empty columns, which would cost liblinear time and memory.
        _, columns = np.unique(lesson.features.values, return_inverse=True)
        compact = csr_array(
            (
                np.ones(len(columns)),
                columns.astype(np.int32),
                lesson.features.offsets.astype(np.int32),
            )
        )
        trials = []
        for c in (0.005, 0.01, 0.02):
            solver, matrix = LinearSVC(multi_class="crammer_singer", C=c), compact[rows]
            start = time.perf_counter()
            solver.fit(matrix, answers)
            seconds = time.perf_counter() - start
            trials.append((solver.score(compact[others], right), seconds, c))
        best, theirs, c = max(trials)
        print(
            f"| {stage} | {len(rows):,} | {ours:.2f} s | {accuracy:.2%} | {theirs:.2f} s, "
            f"C = {c} | {best:.2%} | {theirs / ours:.1f} |"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), torch.device(sys.argv[2] if sys.argv[2:] else "cpu"))
