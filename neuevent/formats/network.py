"""A network of entities, merged across documents, whose edges cite their evidence."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from itertools import permutations
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from neuevent.annotation.document import Document, Entity
from neuevent.annotation.evidence import evidence
from neuevent.annotation.interactions import Claim, bound_entities, claims, interactions

if TYPE_CHECKING:
    import networkx

NAME_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015\u2212]+")
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Link(NamedTuple):
    """What an edge says. Two nodes have one edge for each distinct link."""

    relation: str
    process: str
    sign: int
    effect: int
    symmetric: bool = False


class Citation(NamedTuple):
    document: str
    pmid: str
    section: str
    sentence: str
    confidence: float | None
    speculated: bool


class Network:
    """Collects the interactions of any number of documents. Nothing negated is among them."""

    def __init__(self) -> None:
        self._nodes_by_key: dict[str, str] = {}
        self._names: dict[str, Counter[str]] = defaultdict(Counter)
        self._types: dict[str, str] = {}
        self._references: dict[str, set[str]] = defaultdict(set)
        self._citations: dict[tuple[str, str, Link], dict[tuple[str, str], Citation]] = {}

    def add(self, document: Document) -> None:
        support = evidence(document)
        pmid = document.metadata.get("pmid", "")

        def cite(source: Entity, target: Entity, link: Link, claim: Claim) -> None:
            sentence, section = support[claim.event.id]
            citation = Citation(
                document.id, pmid, section, sentence, claim.event.confidence, claim.speculated
            )
            # A sentence counts once for an edge, however many of its events support it.
            cited = self._citations.setdefault((self._node(source), self._node(target), link), {})
            earlier = cited.get((document.id, sentence), citation)
            cited[document.id, sentence] = max(earlier, citation, key=_strength)

        for found in interactions(document):
            process = found.process.type if found.process else ""
            link = Link(found.predicate, process, found.sign, found.effect)
            cite(found.source, found.target, link, Claim(found.event, found.speculated))
        for claim in claims(document):
            for source, target in permutations(bound_entities(claim.event), 2):
                cite(source, target, Link("binds", claim.event.type, 0, 0, symmetric=True), claim)

    @property
    def graph(self) -> networkx.MultiDiGraph:
        """A new graph of all that has been added. `docs/exports.md` lists its attributes."""
        import networkx  # slow to load, and most commands never get here

        graph = networkx.MultiDiGraph()
        for node, names in self._names.items():
            graph.add_node(
                node,
                name=names.most_common(1)[0][0],
                type=self._types[node],
                names=sorted(names),
                references=sorted(self._references[node]),
            )
        for key, ((source, target, link), cited) in enumerate(self._citations.items()):
            # GraphML uses the key as the edge's id, which must be unique in the file.
            graph.add_edge(source, target, key, **link._asdict(), **_summary([*cited.values()]))
        return graph

    def write_graphml(self, file: IO[bytes]) -> None:
        """GraphML holds no lists, so those attributes are written as JSON."""
        import networkx

        graph = self.graph
        for *_, attributes in (*graph.nodes(data=True), *graph.edges(data=True)):
            for name, value in attributes.items():
                if isinstance(value, list):
                    value = json.dumps(value, ensure_ascii=False)
                attributes[name] = _printable(value) if isinstance(value, str) else value
        networkx.write_graphml(graph, file, named_key_ids=True)

    def _node(self, entity: Entity) -> str:
        """The entity's database id, or else the first spelling seen of its name."""
        name = str(entity)
        if entity.references:
            database = entity.references[0].partition(":")[0]
            ids = sorted(r for r in entity.references if r.partition(":")[0] == database)
            node = _printable(",".join(ids))
        else:
            key = NAME_SEPARATORS.sub("", name.casefold())
            node = self._nodes_by_key.setdefault(key, _printable(name))
        self._names[node][name] += 1
        self._types.setdefault(node, entity.type)
        self._references[node].update(entity.references)
        return node


def _strength(citation: Citation) -> tuple[bool, float]:
    return not citation.speculated, citation.confidence or 0.0


def _summary(citations: list[Citation]) -> dict[str, Any]:
    summary = {
        "count": len(citations),
        "speculated": all(citation.speculated for citation in citations),
        "documents": sorted({citation.document for citation in citations}),
        "pmids": sorted({citation.pmid for citation in citations if citation.pmid}),
        "evidence": [citation._asdict() for citation in citations],
    }
    confidences = [c.confidence for c in citations if c.confidence is not None]
    return summary | {"confidence": max(confidences)} if confidences else summary


def _printable(text: str) -> str:
    return NOT_IN_XML.sub("\ufffd", text)
