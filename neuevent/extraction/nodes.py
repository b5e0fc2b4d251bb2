"""Finding triggers and fillers: candidate tokens, and nodes from the verdicts on them."""

from collections.abc import Sequence

import numpy as np

from neuevent.annotation.graph import Node
from neuevent.arrays import Ints, ints
from neuevent.features.frames import Candidates
from neuevent.stages.judge import Judge

Found = tuple[int, str, float, bool]  # a head token, a type, log odds, and whether it is chosen

_FILLER_NEAR_MISS = 0.03


def candidate_tokens(judge: Judge, is_event: bool) -> Ints:
    """The tokens that the gazetteer knows, in sentences that could hold an event."""
    columns, lexicon = judge.columns, judge.knowledge.lexicon
    roots = columns.roots if is_event else [lexicon.fillers.root(w.stem) for w in columns.forms]
    known = np.array([root is not None for root in roots], bool)
    return np.flatnonzero(known[columns.sentences.word] & judge.eventful)


def make_nodes(judge: Judge, found: Sequence[Found], is_event: bool) -> list[Node]:
    lexicon, heads = judge.knowledge.lexicon, ints(head for head, *_ in found)
    gazetteer = lexicon.triggers if is_event else lexicon.fillers
    spans = gazetteer.spans(judge.analysis, heads, [name for _, name, *_ in found])
    documents = judge.analysis.text.document[heads].tolist()
    return [
        Node(document, name, (span,), is_event, head, None, score, chosen)
        for document, span, (head, name, score, chosen) in zip(documents, spans, found, strict=True)
    ]


def distinct(nodes: Sequence[Node]) -> list[Node]:
    """Where two heads have grown into one phrase, the better node alone."""
    best: dict[object, Node] = {}
    for node in nodes:
        rival = best.setdefault(node[:3], node)
        if (node.chosen, node.score) > (rival.chosen, rival.score):
            best[node[:3]] = node
    return list(best.values())


def find_fillers(judge: Judge) -> list[Node]:
    """The entities that are part of the answer, such as sites, with near misses."""
    if not judge.schema.filler_types:
        return []
    tokens = candidate_tokens(judge, is_event=False)
    candidates = Candidates({"t": tokens})
    if judge.gold:
        judge.learn("filler", candidates, [judge.gold.types(t, False) for t in tokens.tolist()])
    verdicts = judge.score("filler", candidates)
    found = verdicts.found(verdicts.best(), _FILLER_NEAR_MISS)
    return distinct(make_nodes(judge, [(int(tokens[f[0]]), *f[1:]) for f in found], False))
