"""Negation, speculation and any other marks on whole events."""

import numpy as np

from neuevent.annotation.graph import NONE, Drafts, Graph
from neuevent.arrays import ints
from neuevent.features.frames import Candidates
from neuevent.stages.gold import Label
from neuevent.stages.judge import Judge
from neuevent.stages.tables import NodeTable


def find_modifiers(judge: Judge, graph: Graph, drafts: Drafts, handicap: float) -> dict[int, Label]:
    """By draft."""
    if not judge.schema.modifiers:
        return {}
    if gold := judge.gold:
        answers = [gold.drafts.modifiers.get(i, ()) for i in range(len(gold.drafts.items))]
        judge.learn("modifier", _candidates(judge, gold.graph, gold.drafts), answers)
        return {}
    verdicts = judge.score("modifier", _candidates(judge, graph, drafts))
    best = verdicts.best(handicap).tolist()
    return {draft: verdicts.classes[label] for draft, label in enumerate(best) if label}


def _candidates(judge: Judge, graph: Graph, drafts: Drafts) -> Candidates:
    table = NodeTable(graph.nodes, judge.columns)
    head = np.append(table.head, NONE)
    node = ints(draft.node for draft in drafts.items)
    owner = ints(number for number, draft in enumerate(drafts.items) for _ in draft.slots)
    argument = ints(slot.node for draft in drafts.items for slot in draft.slots)
    outer = np.full(len(node) + 1, NONE)
    outer[ints(slot.draft for draft in drafts.items for slot in draft.slots)] = node[owner]
    values = {
        "t": head[node],
        "a": head[ints(draft.slots[-1].node if draft.slots else NONE for draft in drafts.items)],
        "b": head[outer[:-1]],
        "type": table.type[node],
    }
    # Only the nodes that became events are marked, as in gold.
    marks = judge.columns.marks(graph.nodes[n]._replace(chosen=True) for n in drafts.of_node)
    return Candidates(values, {"arg": (owner, {"a": head[argument]})}, marks)
