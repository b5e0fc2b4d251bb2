"""Event scores by the rules of the BioNLP shared tasks. `docs/scoring.md` states them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from neuevent.annotation.conventions import Conventions, default_conventions
from neuevent.annotation.document import Document, Mention
from neuevent.errors import NeueventError
from neuevent.scoring.counts import Counts, Scores
from neuevent.scoring.matching import MATCHINGS, Matcher, Matching, content_spans, extended_spans
from neuevent.scoring.nodes import GivenEntities, Node, Reducer, Spans
from neuevent.scoring.pairing import answers_for, by_id, check_same_text


@dataclass(frozen=True)
class Task:
    events: bool = True
    modifiers: bool = False
    secondary_roles: bool = True


TASKS = {
    "1": Task(secondary_roles=False),
    "2": Task(),
    "3": Task(events=False, modifiers=True, secondary_roles=False),
    "full": Task(modifiers=True),
}


class Item(NamedTuple):
    """What counts once: an event or a modifier, with the ids of all that equal it."""

    type: str
    ids: list[str]


@dataclass(frozen=True)
class Judgement:
    """One document's outcome. `matches[i]` lists the gold items that answer item `i` matches."""

    gold: list[Item]
    answers: list[Item]
    matches: list[list[int]]

    @property
    def matched_answers(self) -> set[str]:
        """Ids of the right answers: events, modifiers or both, whichever the task scores."""
        outcomes = zip(self.answers, self.matches, strict=True)
        return {name for item, found in outcomes if found for name in item.ids}

    @property
    def matched_gold(self) -> set[str]:
        return {name for found in self.matches for i in found for name in self.gold[i].ids}

    def counts(self) -> dict[str, Counts]:
        gold = Counter(item.type for item in self.gold)
        gold_matched = Counter(self.gold[i].type for i in set().union(*self.matches))
        answers = Counter(item.type for item in self.answers)
        right = Counter(a.type for a, ok in zip(self.answers, self.matches, strict=True) if ok)
        return {
            name: without_surplus(gold[name], gold_matched[name], answers[name], right[name])
            for name in gold | answers
        }


def without_surplus(gold: int, gold_matched: int, answer: int, answer_matched: int) -> Counts:
    """The counts of one type in one document, where saying a right thing twice earns nothing."""
    surplus = max(0, answer_matched - gold_matched)
    return Counts(gold, gold_matched, answer - surplus, answer_matched - surplus)


class PreparedGold:
    """A gold document, reduced once, that judges any number of answers."""

    def __init__(
        self, document: Document, task: Task, matching: Matching, conventions: Conventions
    ) -> None:
        self.document = document
        self._task, self._matching, self._conventions = task, matching, conventions
        self._given = GivenEntities(document)
        self._dropped_roles = frozenset(() if task.secondary_roles else conventions.secondary_roles)
        self._extended = extended_spans(document) if matching.extends_spans else None
        self._items = self._reduce(document)
        self._by_type: dict[str, list[tuple[int, Node]]] = defaultdict(list)
        for i, node in enumerate(self._items):
            self._by_type[node.type].append((i, node))

    def judge(self, answer: Document) -> Judgement:
        nested_role = self._conventions.theme_role if self._matching.nested_by_themes else None
        matcher = Matcher(self._extended, nested_role)
        items = self._reduce(answer)
        matches = [
            [i for i, gold in self._by_type[node.type] if matcher.matches(node, gold)]
            for node in items
        ]
        return Judgement([*self._items.values()], [*items.values()], matches)

    def symmetric_types(self) -> set[str]:
        return {n.type for n in self._items if len({slot[0] for slot in n.slots}) < len(n.slots)}

    def _spans_of(self, mention: Mention) -> Spans:
        return content_spans(mention, self.document.text) if self._matching.deep else mention.spans

    def _reduce(self, document: Document) -> dict[Node, Item]:
        reducer = Reducer(self._given, self._spans_of, self._dropped_roles, self._conventions)
        scored = []
        for event in document.events:
            node = reducer.event(event)
            # The deep measure counts only the nodes that have outgoing edges.
            if self._task.events and (node.slots or not self._matching.deep):
                scored.append((node, event.id))
            if self._task.modifiers:
                scored += [(reducer.modifier(m, event), m.id) for m in event.modifiers]
        items: dict[Node, Item] = {}
        for node, name in scored:
            items.setdefault(node, Item(node.type, [])).ids.append(name)
        return items


class Scorer:
    """Prepares the gold once, to score many sets of answers against it."""

    def __init__(
        self,
        gold: Iterable[Document],
        task: str | int = "1",
        matching: str = "approximate-recursive",
        conventions: Conventions | None = None,
    ) -> None:
        for option, value, known in ("task", str(task), TASKS), ("matching", matching, MATCHINGS):
            if value not in known:
                raise NeueventError(f"{option} is {value!r}, expected one of {', '.join(known)}")
        self.measure = f"Task {task}, {matching} matching"
        rules = TASKS[str(task)], MATCHINGS[matching], conventions or default_conventions()
        self._gold = {name: PreparedGold(d, *rules) for name, d in by_id(gold, "gold").items()}
        self._symmetric_types: frozenset[str] | None = None
        if MATCHINGS[matching].deep:
            self._symmetric_types = frozenset(
                name for prepared in self._gold.values() for name in prepared.symmetric_types()
            )

    def answers_in_order(self, answers: Iterable[Document]) -> list[Document]:
        """One answer document for each gold document. A missing one is empty, with a warning."""
        return answers_for((prepared.document for prepared in self._gold.values()), answers)

    def judge(self, answer: Document) -> Judgement:
        """Which of the document's events are right, and which gold events they find."""
        if answer.id not in self._gold:
            raise NeueventError(f"the gold has no document {answer.id!r}")
        check_same_text(self._gold[answer.id].document, answer)
        return self._gold[answer.id].judge(answer)

    def score(self, answers: Iterable[Document]) -> Scores:
        counts = {a.id: self.judge(a).counts() for a in self.answers_in_order(answers)}
        return Scores(counts, self.measure, self._symmetric_types)


def evaluate(
    gold: Sequence[Document],
    answers: Iterable[Document],
    task: str | int = "1",
    matching: str = "approximate-recursive",
) -> Scores:
    """Scores `answers` against the gold documents that have the same ids."""
    return Scorer(gold, task, matching).score(answers)
