"""Sites and locations: for each event and argument, which fillers belong to it."""

import numpy as np

from neuevent.annotation.graph import NONE, Drafts, Edge, Graph, anchor_role
from neuevent.arrays import Ints, ints
from neuevent.features.frames import Candidates
from neuevent.stages.judge import Judge
from neuevent.stages.tables import Kind, NodeTable

Place = tuple[int, str, int]  # an event node, and the role and node of one of its arguments


def find_secondary_edges(judge: Judge, graph: Graph, drafts: Drafts, handicap: float) -> list[Edge]:
    schema = judge.schema
    if not any(kind.secondary for kind in schema.events.values()):
        return []
    if gold := judge.gold:
        # Gold events, which are many, with predicted fillers, which include the tempting ones.
        nodes = gold.graph.nodes + [n for n in graph.nodes if not (n.entity or n.is_event)]
        examples, places, targets = _candidates(
            judge, Graph(nodes, []), gold.drafts, len(gold.graph.nodes)
        )
        identity = [*gold.identities(nodes), NONE]
        answers = [
            gold.secondary_roles(identity[source], identity[target], identity[anchor])
            for (source, _, anchor), target in zip(places, targets.tolist(), strict=True)
        ]
        judge.learn("secondary", examples, answers)
        return []
    candidates, places, targets = _candidates(judge, graph, drafts, 0)
    verdicts = judge.score("secondary", candidates)
    edges = []
    for row, role, margin, _ in verdicts.found(verdicts.best(handicap)):
        (source, owner, anchor), target = places[row], int(targets[row])
        kind = graph.nodes[target].type, graph.nodes[target].is_event
        fits = schema.allows(graph.nodes[source].type, role, *kind)
        if fits and owner == anchor_role(role, schema.conventions):
            edges.append(Edge(source, role, target, margin, anchor=anchor))
    return edges


def _candidates(
    judge: Judge, graph: Graph, drafts: Drafts, first_filler: int
) -> tuple[Candidates, list[Place], Ints]:
    schema, table = judge.schema, NodeTable(graph.nodes, judge.columns)
    owners = {
        name: sorted({anchor_role(role, schema.conventions) for role in kind.secondary})
        for name, kind in schema.events.items()
    }
    theme = schema.conventions.theme_role
    places = list(
        dict.fromkeys(
            (draft.node, role, anchor)
            for draft in drafts.items
            for role in owners[graph.nodes[draft.node].type]
            for anchor in [s.node for s in draft.slots if s.role == role]
            or [NONE] * (role == theme)
        )
    )
    source, anchor = ints(place[0] for place in places), ints(place[2] for place in places)
    number = np.arange(len(graph.nodes))
    entities = ~table.is_event & ((number < len(judge.columns.given)) | (number >= first_filler))
    row, target = table.around(table.head[source], np.flatnonzero(entities))

    def takes(name: str, kind: Kind) -> bool:
        return any(schema.allows(name, role, *kind) for role in schema.events[name].secondary)

    possible = table.allowed(source[row], target, takes) & (target != anchor[row])
    row, target = row[possible], target[possible]
    values = {
        "t": table.head[source[row]],
        "a": table.head[target],
        "b": np.append(table.head, NONE)[anchor[row]],
        "type": table.type[source[row]],
        "kind": table.type[target],
        "role": judge.columns.hashes(place[1] for place in places)[row],
        "target": table.score[target],
    }
    return Candidates(values, marks=table.marks), [places[i] for i in row.tolist()], target
