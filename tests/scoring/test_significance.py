import pytest
from scipy.stats import binom

from neuevent.errors import NeueventError
from neuevent.scoring import Counts, Scores, compare


def system(right_by_document, size=10):
    counts = [Counts(size, right, size, right) for right in right_by_document]
    return Scores({str(i): {"Type": c} for i, c in enumerate(counts)}, "measure")


def test_six_wins_out_of_six():
    result = compare(system([1, 1, 1, 1, 1, 1, 5]), system([2, 3, 4, 5, 6, 7, 5]), resamples=200)
    assert result.p == pytest.approx(2 / 2**6)
    assert (result.a_better, result.b_better, result.tied) == (0, 6, 1)
    assert result.difference == pytest.approx(30)


def test_interval_is_the_binomial_one_when_each_document_has_one_event():
    result = compare(system([0] * 100, size=1), system([1] * 30 + [0] * 70, size=1))
    assert result.interval == pytest.approx(binom.interval(0.95, 100, 0.3), abs=1.01)


def test_resampling_is_paired():
    result = compare(system([0, 3, 9]), system([0, 3, 9]), resamples=200)
    assert (result.interval, result.p) == ((0, 0), 1)


def test_other_documents_are_refused():
    with pytest.raises(NeueventError, match="same gold documents"):
        compare(system([1]), system([1, 2]))
