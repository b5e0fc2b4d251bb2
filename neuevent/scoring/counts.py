"""Counts that add up over types and documents, and the scores that follow from them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from operator import add, sub
from typing import Any


@dataclass(frozen=True, slots=True)
class Counts:
    """One answer may match several gold events, so each side has its own count of matches.

    Precision, recall and F are in percent, and 0 where there is nothing to divide by.
    """

    gold: int = 0
    gold_matched: int = 0
    answer: int = 0
    answer_matched: int = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(*map(add, self.as_tuple(), other.as_tuple()))

    def __sub__(self, other: Counts) -> Counts:
        return Counts(*map(sub, self.as_tuple(), other.as_tuple()))

    def as_tuple(self) -> tuple[int, int, int, int]:
        return self.gold, self.gold_matched, self.answer, self.answer_matched

    @property
    def precision(self) -> float:
        return 100 * self.answer_matched / self.answer if self.answer else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.gold_matched / self.gold if self.gold else 0.0

    @property
    def f(self) -> float:
        precision, recall = self.precision, self.recall
        return 2 * precision * recall / (precision + recall) if precision + recall else 0.0

    def as_dict(self) -> dict[str, float]:
        return asdict(self) | {"precision": self.precision, "recall": self.recall, "f": self.f}


@dataclass(frozen=True)
class Scores:
    """Counts by document id and type, from which every total derives.

    `measure` says in words how they were made. `symmetric_types` is set by deep matching only.
    """

    counts: Mapping[str, Mapping[str, Counts]]
    measure: str
    symmetric_types: frozenset[str] | None = None

    @cached_property
    def types(self) -> dict[str, Counts]:
        totals: dict[str, Counts] = defaultdict(Counts)
        for by_type in self.counts.values():
            for name, counts in by_type.items():
                totals[name] += counts
        return dict(sorted(totals.items()))

    @cached_property
    def documents(self) -> dict[str, Counts]:
        return {name: sum(by_type.values(), Counts()) for name, by_type in self.counts.items()}

    @cached_property
    def total(self) -> Counts:
        return sum(self.types.values(), Counts())

    @property
    def symmetric(self) -> Scores:
        """The scores of the types in which a role repeats within a gold event."""
        if self.symmetric_types is None:
            raise ValueError('symmetric scores need matching="deep"')
        return self.only(self.symmetric_types)

    def only(self, types: Collection[str]) -> Scores:
        """The scores of the named types alone."""
        kept = {
            document: {name: counts for name, counts in by_type.items() if name in types}
            for document, by_type in self.counts.items()
        }
        return replace(self, counts=kept)

    def as_dict(self) -> dict[str, Any]:
        summary = {name: counts.as_dict() for name, counts in self._summary().items()}
        return summary | {"types": {name: c.as_dict() for name, c in self.types.items()}}

    def table(self) -> str:
        rows = [*self.types.items(), *((n.capitalize(), c) for n, c in self._summary().items())]
        width = max(len(name) for name, _ in rows)
        header = f"{'Type':{width}}    Gold Matched  Answer Matched  Recall Precision       F"
        lines = [
            f"{name:{width}} {c.gold:7} {c.gold_matched:7} {c.answer:7} {c.answer_matched:7}"
            f" {c.recall:7.2f} {c.precision:9.2f} {c.f:7.2f}"
            for name, c in rows
        ]
        lines.insert(len(self.types), "-" * len(header))
        return "\n".join([header, *lines, f"{self.measure}; documents: {len(self.counts)}"])

    def _summary(self) -> dict[str, Counts]:
        if self.symmetric_types is None:
            return {"total": self.total}
        return {"symmetric": self.symmetric.total, "total": self.total}
