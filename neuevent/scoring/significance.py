"""Whether one system beats another by more than chance."""

from dataclasses import dataclass

from neuevent.errors import NeueventError
from neuevent.scoring.counts import Counts, Scores

CONFIDENCE_LEVEL = 95


@dataclass(frozen=True)
class Comparison:
    """`difference` is the F of B less the F of A, and `interval` its 95% bootstrap interval.

    `p` is two-sided, from the Wilcoxon signed-rank test on each document's F.
    """

    f_a: float
    f_b: float
    difference: float
    interval: tuple[float, float]
    p: float
    a_better: int
    b_better: int
    tied: int

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"F of A  {self.f_a:6.2f}\n"
            f"F of B  {self.f_b:6.2f}\n"
            f"B - A   {self.difference:+6.2f}"
            f"  ({CONFIDENCE_LEVEL}% bootstrap interval {low:+.2f} to {high:+.2f})\n"
            f"Documents: A is better on {self.a_better}, B on {self.b_better}, {self.tied} tied\n"
            f"Wilcoxon signed-rank test by document: p = {self.p:.3g}"
        )


def compare(a: Scores, b: Scores, resamples: int = 10_000, seed: int = 0) -> Comparison:
    """Compares two systems that were scored on the same gold documents."""
    # Imported here because they take longer to load than `evaluate` takes to run.
    import numpy as np
    from scipy.stats import wilcoxon

    if not a.documents or a.documents.keys() != b.documents.keys() or a.measure != b.measure:
        raise NeueventError("to be compared, systems need one measure and the same gold documents")
    pairs = [(a.documents[name], b.documents[name]) for name in sorted(a.documents)]
    # Rounded so that differences that are equal as fractions tie in rank.
    by_document = np.array([second.f - first.f for first, second in pairs]).round(9)
    changed = by_document[by_document != 0]

    table = np.array([[first.as_tuple(), second.as_tuple()] for first, second in pairs])
    generator = np.random.default_rng(seed)
    differences = []
    for _ in range(resamples):
        first, second = table[generator.integers(len(table), size=len(table))].sum(0).tolist()
        differences.append(Counts(*second).f - Counts(*first).f)
    tail = (100 - CONFIDENCE_LEVEL) / 2
    low, high = np.percentile(differences, [tail, 100 - tail]).tolist()

    return Comparison(
        f_a=a.total.f,
        f_b=b.total.f,
        difference=b.total.f - a.total.f,
        interval=(low, high),
        p=float(wilcoxon(changed).pvalue) if len(changed) else 1.0,
        a_better=int((changed < 0).sum()),
        b_better=int((changed > 0).sum()),
        tied=len(pairs) - len(changed),
    )
