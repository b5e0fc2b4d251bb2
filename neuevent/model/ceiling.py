"""The gold events that no classifier could find, by reason."""

from collections import Counter
from dataclasses import dataclass

from neuevent.annotation.graph import NONE, Draft
from neuevent.extraction.nodes import candidate_tokens
from neuevent.stages.gold import Gold
from neuevent.stages.judge import Judge
from neuevent.stages.tables import MOST_TARGETS, NodeTable


@dataclass(frozen=True)
class Ceiling:
    events: int
    lost: Counter[str]

    @property
    def recall(self) -> float:
        return 100 * (1 - self.lost.total() / max(self.events, 1))

    def __str__(self) -> str:
        lines = [f"  {count:6,}  {reason}" for reason, count in self.lost.most_common()]
        f = 200 * self.recall / (100 + self.recall)
        return "\n".join(
            [
                f"cannot represent {self.lost.total():,} of {self.events:,} events, which leaves "
                f"a ceiling of {self.recall:.1f} recall and {f:.1f} F",
                *lines,
            ]
        )


def ceiling(judge: Judge, gold: Gold) -> Ceiling:
    """Counts distinct events by their primary arguments, each under its first reason."""
    nodes, schema, sentence = gold.graph.nodes, judge.schema, judge.analysis.sentences.sentence
    identity, known = gold.identities(nodes), set(candidate_tokens(judge, True).tolist())
    table = NodeTable(nodes, judge.columns)
    sources = table.is_event.nonzero()[0]
    row, target = table.around(table.head[sources], (table.head >= 0).nonzero()[0])
    near = {(s, identity[t]) for s, t in zip(sources[row].tolist(), target.tolist(), strict=True)}
    reasons: list[str | None] = []

    def reason(draft: Draft) -> str | None:
        node = nodes[draft.node]
        if node.type not in schema.events:
            return "its type is not in the training set"
        for slot in draft.slots:
            if (draft.node, identity[slot.node]) not in near:
                if sentence[nodes[slot.node].head] == sentence[node.head]:
                    return f"an argument is not among the {MOST_TARGETS} nearest"
                return "an argument is in another sentence"
        if any(slot.draft != NONE and reasons[slot.draft] for slot in draft.slots):
            return "it contains such an event"
        if node.head not in known:
            return "its trigger word is not in the gazetteer"
        if not schema.events[node.type].accepts([slot.role for slot in draft.slots]) or not all(
            schema.allows(node.type, slot.role, nodes[slot.node].type, nodes[slot.node].is_event)
            for slot in draft.slots
        ):
            return "the training set has no such arguments for its type"
        if any(identity[slot.node] == identity[draft.node] for slot in draft.slots):
            return "it is nested in an event of its own type and trigger"
        return None

    for draft in gold.drafts.items:
        reasons.append(reason(draft))
    return Ceiling(len(reasons), Counter(filter(None, reasons)))
