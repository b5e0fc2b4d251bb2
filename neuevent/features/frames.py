"""Tables of rows that belong to candidates, and the ways to get from one table to another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from neuevent.annotation.graph import NONE
from neuevent.arrays import Ints, ranges
from neuevent.features.columns import Columns

Values = dict[str, np.ndarray]
# For each new row, the row that it stems from, and the new rows' values.
Rows = tuple[Ints, Values]

_MOST_DEPENDENCIES = 12
_MOST_BETWEEN = 20
_WINDOW = 5
_SENTENCE_WINDOW = 30
_DISTANCES = np.array([1, 2, 3, 4, 5, 7, 10, 15, 25])
_LEVELS = np.arange(-5, 5.1, 0.5)


@dataclass(frozen=True)
class Candidates:
    """What a stage wants classified. `values["t"]` is each candidate's token.

    `values` may add the tokens `a` and `b` of arguments, hashes and scores. `parts` are further
    tables, each sorted by candidate. `marks` is the tokens' `node` attribute.
    """

    values: Values
    parts: Mapping[str, Rows] = field(default_factory=dict)
    marks: Ints | None = None

    def __len__(self) -> int:
        return len(self.values["t"])

    def take(self, chosen: Ints) -> "Candidates":
        parts = {}
        for name, (owner, values) in self.parts.items():
            new, row = ranges(np.searchsorted(owner, chosen), np.searchsorted(owner, chosen + 1))
            parts[name] = new, {key: column[row] for key, column in values.items()}
        return replace(self, values={k: v[chosen] for k, v in self.values.items()}, parts=parts)


class Frame:
    """A table whose rows also see the values of the rows that they stem from."""

    def __init__(
        self, columns: Columns, candidates: Candidates, above: "tuple[Frame, Rows] | None" = None
    ) -> None:
        self.columns, self.candidates = columns, candidates
        self.parent: Frame | None = above[0] if above else None
        self.row: Ints = above[1][0] if above else np.zeros(0, np.int64)
        self.owner: Ints = above[0].owner[self.row] if above else np.arange(len(candidates))
        self.values = dict(above[1][1] if above else candidates.values)

    def __contains__(self, name: str) -> bool:
        return name in self.values or (self.parent is not None and name in self.parent)

    def __getitem__(self, term: str) -> np.ndarray:
        """A value by name, or an attribute of a token, such as `t.prev.stem`."""
        if term not in self.values:
            token, _, attribute = term.rpartition(".")
            if self.parent is not None and term.partition(".")[0] not in self.values:
                self.values[term] = self.parent[term][self.row]
            elif not token:
                raise KeyError(term)
            elif attribute == "node":
                marks = self.candidates.marks
                self.values[term] = (self.columns.entity if marks is None else marks)[self[token]]
            else:
                self.values[term] = getattr(self.columns, attribute)[self[token]]
        return self.values[term]

    def below(self, name: str, arguments: tuple[str, ...]) -> "Frame":
        """An expansion of the terms in `arguments`, or without any, a part of the candidates."""
        if arguments:
            rows = EXPANSIONS[name](self, *(self[argument] for argument in arguments))
        else:
            rows = self.candidates.parts[name]
        return Frame(self.columns, self.candidates, (self, rows))


Route = tuple[tuple[str, tuple[str, ...]], ...]


class Frames:
    """The frames of some candidates by route, each made once."""

    def __init__(self, columns: Columns, candidates: Candidates) -> None:
        self._made: dict[Route, Frame] = {(): Frame(columns, candidates)}

    def __getitem__(self, route: Route) -> Frame:
        if route not in self._made:
            self._made[route] = self[route[:-1]].below(*route[-1])
        return self._made[route]


def _dependencies(frame: Frame, token: Ints) -> Rows:
    """The neighbours `u` in the parse, by `label`. `chain` has the labels of repeated steps."""
    columns = frame.columns
    graph = columns.analysis.dependencies
    starts = graph.offsets[token]
    ends = np.where(token == NONE, 0, graph.offsets[token + 1])
    # The dependencies that lead up come last, and are kept.
    row, edge = ranges(np.maximum(starts, ends - _MOST_DEPENDENCIES), ends)
    if "back" in frame:
        onward = graph.neighbour[edge] != frame["back"][row]
        row, edge = row[onward], edge[onward]
    chain = label = columns.labels[graph.label[edge]]
    if "chain" in frame:
        both = np.column_stack([frame["chain"][row], label]).ravel()
        chain = columns.sequences(np.arange(len(both)) // 2, both, len(row))
    return row, {"u": graph.neighbour[edge], "label": label, "chain": chain, "back": token[row]}


def _sentence_bounds(frame: Frame, token: Ints) -> tuple[Ints, Ints]:
    sentences = frame.columns.sentences
    sentence = sentences.sentence[token]
    return sentences.offsets[sentence], np.where(token == NONE, 0, sentences.offsets[sentence + 1])


def _around(reach: int) -> Callable[[Frame, Ints], Rows]:
    def rows(frame: Frame, token: Ints) -> Rows:
        """The tokens `u` nearby, and their `side`."""
        low, high = _sentence_bounds(frame, token)
        row, near = ranges(np.maximum(low, token - reach), np.minimum(high, token + reach + 1))
        return row, {"u": near, "side": np.sign(near - token[row])}

    return rows


def _near(frame: Frame, token: Ints) -> Rows:
    """The two nearest given entities `e` on either side, by `rank`."""
    heads = frame.columns.entity_heads
    low, high = (np.searchsorted(heads, bound) for bound in _sentence_bounds(frame, token))
    place = np.searchsorted(heads, token)
    row, entity = ranges(np.maximum(low, place - 2), np.minimum(high, place + 2))
    return row, {"e": heads[entity], "rank": entity - place[row]}


def _grams(frame: Frame, token: Ints) -> Rows:
    offsets, hashes = frame.columns.grams
    word = frame.columns.sentences.word[token]
    row, gram = ranges(offsets[word], offsets[word + 1])
    return row, {"gram": hashes[gram]}


def _attributes(frame: Frame, token: Ints) -> Rows:
    offsets, hashes = frame.columns.attributes
    entity = frame.columns.covering[token]
    row, attribute = ranges(offsets[entity], offsets[entity + 1])
    return row, {"attribute": hashes[attribute]}


def _paths(frame: Frame, source: Ints, target: Ints) -> Rows:
    """The shortest dependency paths. `core` leaves out the steps within a phrase or list."""
    columns = frame.columns
    graph = columns.analysis.dependencies
    present = np.flatnonzero((source != NONE) & (target != NONE))
    paths = columns.path_finder.paths(source[present], target[present])
    count, label = len(paths.pair), columns.labels[paths.label]
    tight = ~graph.loose[paths.label]
    inner = np.arange(len(label)) > paths.offsets[paths.path]
    via = paths.origin[inner]
    marks = columns.entity if frame.candidates.marks is None else frame.candidates.marks
    padded, stepped = np.append(label, 0), paths.length > 0
    return present[paths.pair], {
        "length": paths.length,
        "labels": columns.sequences(paths.path, label, count),
        "core": columns.sequences(paths.path[tight], label[tight], count),
        "first": padded[paths.offsets[:-1]] * stepped,
        "last": padded[paths.offsets[1:] - 1] * stepped,
        "stems": columns.sequences(paths.path[inner], columns.stem[via], count),
        "nodes": columns.sequences(paths.path[inner], marks[via], count),
        "route": paths.offsets[:-1],
        "_steps": np.stack([paths.origin, paths.destination, label]),  # for `step` to unfold
    }


def _steps(frame: Frame, route: Ints) -> Rows:
    """A path's steps from `u` to `v` by `label`, with the labels `before` and the token `w`."""
    origin, destination, labels = frame["_steps"]
    row, step = ranges(route, route + frame["length"])
    done = step - route[row]
    last = done == frame["length"][row] - 1

    def earlier(values: Ints, by: int, missing: int) -> Ints:
        return np.where(done >= by, values[np.maximum(step - by, 0)], missing)

    return row, {
        "u": origin[step],
        "v": destination[step],
        "w": earlier(origin, 1, NONE),
        "inner": np.where(last, NONE, destination[step]),
        "label": labels[step],
        "before": earlier(labels, 1, 0),
        "before2": earlier(labels, 2, 0),
        "place": (done == 0) + 2 * last,
    }


def _words_between(one: Ints, other: Ints) -> tuple[Ints, Ints]:
    low, high = np.minimum(one, other), np.maximum(one, other)
    return ranges(low + 1, np.where((low != NONE) & (high - low <= _MOST_BETWEEN), high, 0))


def _between(frame: Frame, one: Ints, other: Ints) -> Rows:
    """The tokens `u` between two that are not far apart."""
    row, token = _words_between(one, other)
    return row, {"u": token, "side": np.sign(other - one)[row]}


def _gap(frame: Frame, one: Ints, other: Ints) -> Rows:
    """One row on what separates two tokens: `distance`, `entities`, `words` and `sentences`."""
    columns = frame.columns
    present = np.flatnonzero((one != NONE) & (other != NONE))
    one, other = one[present], other[present]
    side = np.sign(other - one)
    row, token = _words_between(one, other)
    name = columns.covering
    spoken = (name[token] == NONE) | (
        (name[token] != name[token - 1]) & (name[token] != name[np.maximum(one, other)[row]])
    )
    row, token = row[spoken], token[spoken]
    count = np.bincount(row, minlength=len(one))
    short = count[row] <= 4
    heads, sentence = columns.entity_heads, columns.sentences.sentence
    entities = np.searchsorted(heads, np.maximum(one, other))
    entities -= np.searchsorted(heads, np.minimum(one, other), "right")
    words = columns.sequences(row[short], columns.stem[token[short]], len(one))
    return present, {
        "side": side,
        "distance": side * np.searchsorted(_DISTANCES, abs(other - one), "right"),
        "entities": entities.clip(0, 4),
        "words": np.where((count <= 4) & (abs(other - one) <= _MOST_BETWEEN), words, -1),
        "sentences": (sentence[other] - sentence[one]).clip(-2, 2),
        "same": (columns.raw[one] == columns.raw[other]).astype(np.int64),
    }


def _above(frame: Frame, score: np.ndarray) -> Rows:
    """Log odds as a thermometer: a `level` for each half between them and zero."""
    zero = len(_LEVELS) // 2
    reached = np.searchsorted(_LEVELS, score)
    row, level = ranges(np.minimum(reached, zero), np.maximum(reached, zero))
    return row, {"level": level - zero}


EXPANSIONS: dict[str, Callable[..., Rows]] = {
    "dep": _dependencies,
    "window": _around(_WINDOW),
    "sentence": _around(_SENTENCE_WINDOW),
    "near": _near,
    "grams": _grams,
    "attributes": _attributes,
    "path": _paths,
    "step": _steps,
    "between": _between,
    "gap": _gap,
    "above": _above,
}
