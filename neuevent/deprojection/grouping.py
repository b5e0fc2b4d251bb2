"""Deprojection by classes of nodes and edges (Heimonen, Björne and Salakoski 2010)."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal

from neuevent.annotation.graph import Drafts, Edge, Graph
from neuevent.deprojection.group_classes import (
    COLLECTIVE,
    DISTRIBUTIVE,
    RESPECTIVE,
    Readings,
    aligned,
    combined,
    right_class,
)
from neuevent.deprojection.group_features import GroupFeatures
from neuevent.deprojection.groups import Group, Grouper, Part, edges_of
from neuevent.deprojection.trees import Example, Tree, classify, learn_tree, tree_lines
from neuevent.deprojection.walk import (
    add_events,
    enforced,
    inside_out,
    least_change,
    slot_choices,
    valid_edges,
)
from neuevent.settings import Settings
from neuevent.stages.gold import Gold
from neuevent.stages.judge import Judge, Knowledge

_FACT = "grouping"

# The trees, and what each says if training has too few examples. Lists that "respectively"
# follows are so rare that they would be pruned from the tree of all nodes.
_NODES, _LISTS, _EDGES = "nodes", 'nodes before "respectively"', "edges"
_DEFAULTS = {_NODES: COLLECTIVE, _LISTS: RESPECTIVE, _EDGES: DISTRIBUTIVE}

# From a part, the tree and features that it is judged by, and its own parts' readings.
Decide = Callable[[Part, str, set[str], Sequence[Readings]], Readings]


class Grouping(Settings):
    """Groups each trigger's arguments, and lets decision trees say which share an event."""

    name: Literal["grouping"] = "grouping"

    def deproject(self, judge: Judge, graph: Graph) -> Drafts:
        if judge.gold:
            judge.knowledge.facts[_FACT] = _learn(judge, judge.gold)
        trees: dict[str, Tree] = judge.knowledge.facts[_FACT]

        def decide(_: Part, tree: str, features: set[str], parts: Sequence[Readings]) -> Readings:
            return combined(classify(trees[tree], features), parts)

        drafts, valid = Drafts(), valid_edges(graph, judge.schema)
        reader = _Reader(judge, graph, valid, drafts, decide)
        for node, kind, edges in inside_out(judge, graph, valid, drafts):
            options = (slots for reading in reader.read(edges) for slots in enforced(kind, reading))
            add_events(judge, graph, drafts, node, options, edges)
            if node not in drafts.of_node:  # the trees parted what the schema wants together
                add_events(judge, graph, drafts, node, least_change(kind, edges, drafts), edges)
        return drafts


def describe_trees(knowledge: Knowledge) -> str:
    """A model's decision trees as text, which is empty if it has another deprojector."""
    return "\n\n".join(
        "\n".join([f"Classes of {name}", *tree_lines(tree, "  ")])
        for name, tree in knowledge.facts.get(_FACT, {}).items()
    )


class _Reader:
    """Walks a trigger's groups from the innermost out, for training and prediction alike."""

    def __init__(
        self, judge: Judge, graph: Graph, edges: list[Edge], drafts: Drafts, decide: Decide
    ) -> None:
        self.grouper = Grouper(graph, judge.analysis.dependencies)
        self.features = GroupFeatures(judge, graph, edges)
        self.drafts, self.decide = drafts, decide

    def read(self, edges: list[Edge]) -> Readings:
        return self._readings(self.grouper.grouped(edges)) if edges else [()]

    def _readings(self, part: Part) -> Readings:
        if isinstance(part, Group):
            parts = [self._readings(inner) for inner in part.parts]
            tree = _LISTS if aligned(parts) and self.features.cued(part) else _NODES
            return self.decide(part, tree, self.features.of_group(part), parts)
        # An edge has a class only if its target has become several events.
        choices = list(slot_choices([part], self.drafts))
        if len(choices) == 1:
            return choices
        return self.decide(part, _EDGES, self.features.of_edge(part), [[one] for one in choices])


def _learn(judge: Judge, gold: Gold) -> dict[str, Tree]:
    examples: dict[str, list[Example]] = defaultdict(list)

    def decide(part: Part, tree: str, features: set[str], parts: Sequence[Readings]) -> Readings:
        """The gold events, cut down to this part's arguments."""
        edges = edges_of(part)
        own = {(edge.role, edge.target) for edge in edges}
        events = (gold.drafts.items[number] for number in gold.drafts.of_node[edges[0].source])
        cut = {tuple(slot for slot in event.slots if slot[:2] in own) for event in events}
        readings = sorted(
            cut - {()}, key=lambda slots: [(gold.graph.nodes[s.node].head, s) for s in slots]
        )
        if label := right_class(parts, readings):
            examples[tree].append((features, label))
        return readings

    valid = valid_edges(gold.graph, judge.schema)
    reader = _Reader(judge, gold.graph, valid, gold.drafts, decide)
    for edges in Graph(gold.graph.nodes, valid).outgoing().values():
        reader.read(edges)
    return {name: learn_tree(examples[name], default) for name, default in _DEFAULTS.items()}
