"""The 2010 paper's semantic, syntactic and morphological features, named for a person to read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from neuevent.annotation.graph import NONE, Edge, Graph
from neuevent.arrays import ints
from neuevent.deprojection.groups import Group, edges_of
from neuevent.features.words import forms
from neuevent.stages.judge import Judge
from neuevent.syntax.paths import NO_PATH, PathFinder

_CUE = "respectively"
_NEIGHBOURS = 8  # paths join an argument to so many of the next ones, not to all of a long list
_LARGEST_COUNT = 5

Pair = tuple[int, int]  # tokens


class GroupFeatures:
    """For the groups that can be formed from `edges`."""

    def __init__(self, judge: Judge, graph: Graph, edges: Iterable[Edge]) -> None:
        self.nodes, self.schema, self.analysis = graph.nodes, judge.schema, judge.analysis
        self.outgoing: dict[int, list[Edge]] = defaultdict(list)
        for edge in edges:
            self.outgoing[edge.source].append(edge)
        self.paths = self._find_paths(judge.columns.path_finder)

    def of_group(self, group: Group) -> set[str]:
        source = group.edges[0].source
        trigger = self.nodes[source].head
        heads = [[self.nodes[edge.target].head for edge in edges_of(p)] for p in group.parts]
        across = [p for one, other in pairwise(heads) for p in product(one[-3:], other[:3])]
        down = [(trigger, head) for part in heads for head in part]
        return {
            *_named("trigger", self._node(source)),
            *_named("group", self._roles(group.edges)),
            *_named("group", _counted("parts", len(group.parts))),
            *_named("group", _counted("depth", group.depth)),
            *_named("group", self._word(group.token)),
            *(f for edge in group.edges for f in _named("argument", self._mention(edge.target))),
            *_named("trigger to argument", self._syntax(down)),
            *_named("trigger to argument", self._first_steps(trigger, heads)),
            *_named("between parts", self._syntax(across)),
            *_named("between parts", self._steps((a[-1], b[0]) for a, b in pairwise(heads))),
            *_named("between parts", self._shared_words(group)),
        }

    def of_edge(self, edge: Edge) -> set[str]:
        ends = self.nodes[edge.source].head, self.nodes[edge.target].head
        return {
            *_named("edge", self._roles([edge])),
            *_named("trigger", self._node(edge.source)),
            *_named("argument", self._node(edge.target)),
            *_named("trigger to argument", self._syntax([ends])),
        }

    def cued(self, group: Group) -> bool:
        """Whether "respectively" comes after the group's first argument, in its sentence."""
        sentences, first = self.analysis.sentences, self.nodes[group.edges[0].target].head
        rest = sentences.word[first : sentences.offsets[sentences.sentence[first] + 1]]
        return any(sentences.words[word].lower() == _CUE for word in rest.tolist())

    def _node(self, node: int) -> Iterator[str]:
        yield from self._mention(node)
        yield from self._roles(self.outgoing[node])

    def _mention(self, number: int) -> Iterator[str]:
        node, supertypes = self.nodes[number], self.schema.conventions.supertypes
        types = [node.type]
        while (above := supertypes.get(types[-1])) and above not in types:
            types.append(above)
        yield from (f"type is {name}" for name in types)
        if node.is_event:  # an entity's name says nothing about its grouping
            yield "is an event"
            yield from self._word(node.head)

    def _roles(self, edges: Sequence[Edge]) -> Iterator[str]:
        counts = Counter(edge.role for edge in edges)
        yield f"roles are {'+'.join(sorted(counts))}"
        yield from _counted("arguments", len(edges))
        for role, count in counts.items():
            yield from _counted(role, count)
        if len(counts) > 1:
            yield "has several roles"
        elif edges:
            kind = self.schema.events[self.nodes[edges[0].source].type]
            if kind.roles[edges[0].role].symmetric:
                yield "has one symmetric role"
            if kind.roles[edges[0].role].least > 1:
                yield "has one role that must repeat"

    def _word(self, token: int) -> Iterator[str]:
        if token != NONE:
            sentences = self.analysis.sentences
            yield f"stem is {forms(sentences.words[sentences.word[token]]).stem}"
            yield f"tag is {self.analysis.tags[self.analysis.syntax.tag[token]]}"

    def _shared_words(self, group: Group) -> Iterator[str]:
        """As "catenin" is in "alpha- and beta-catenin"."""
        text = self.analysis.text.documents[self.nodes[group.edges[0].source].document].text
        spans = [[s for e in edges_of(p) for s in self.nodes[e.target].spans] for p in group.parts]
        for one, other in pairwise(spans):
            for (start, end), (low, high) in product(one[-3:], other[:3]):
                for word in text[max(start, low) : min(end, high)].split():
                    yield from ("a word is shared", f"shared stem is {forms(word).stem}")

    def _syntax(self, pairs: Iterable[Pair]) -> Iterator[str]:
        paths = [path for pair in pairs for path in self.paths.get(pair, ())]
        if not paths:
            yield "has no path"
            return
        distance = min(map(len, paths))
        yield from _counted("distance", distance)
        for path in paths:
            if len(path) == 1:
                yield from (f"dependency is {name}" for name in _with_supertype(path[0][1:]))
            # X1

    def _steps(self, pairs: Iterable[Pair]) -> Iterator[str]:
        """Beyond the paper: a list shows even where the parse puts words between its members."""
        for label in (s for pair in pairs for path in self.paths.get(pair, ()) for s in path):
            yield from (f"path has {name}" for name in _with_supertype(label[1:]))

    def _first_steps(self, trigger: int, parts: list[list[int]]) -> Iterator[str]:
        """Beyond the paper too: what the 2009 rules go by."""
        firsts = [
            {path[0] for head in heads for path in self.paths.get((trigger, head), ()) if path}
            for heads in parts
        ]
        yield from (f"a path starts with {label}" for labels in firsts for label in labels)
        if set.intersection(*firsts):
            yield "all parts' paths start alike"

    def _find_paths(self, finder: PathFinder) -> dict[Pair, list[list[str]]]:
        """The labels along the shortest paths, sought at once for all that may be asked about."""
        wanted: set[Pair] = set()
        for source, edges in self.outgoing.items():
            if len(edges) > 1 or self.nodes[edges[0].target].is_event:
                heads = sorted(self.nodes[edge.target].head for edge in edges)
                for place, head in enumerate(heads, 1):
                    wanted.add((self.nodes[source].head, head))
                    for other in heads[place : place + _NEIGHBOURS]:
                        wanted.update([(head, other), (other, head)])
        pairs, graph = sorted(wanted), self.analysis.dependencies
        starts, ends = ints(start for start, _ in pairs), ints(end for _, end in pairs)
        found = finder.paths(starts, ends)
        labels = [graph.names[label] for label in found.label.tolist()]
        paths: dict[Pair, list[list[str]]] = defaultdict(list)
        for pair, at, length in zip(found.pair, found.offsets[:-1], found.length, strict=True):
            if length != NO_PATH:
                paths[pairs[pair]].append(labels[at : at + length])
        return paths


def _named(subject: str, features: Iterable[str]) -> Iterator[str]:
    return (f"{subject}: {feature}" for feature in features)


def _counted(name: str, count: int) -> Iterator[str]:
    return (f"{name} >= {least}" for least in range(1, min(count, _LARGEST_COUNT) + 1))


def _with_supertype(label: str) -> tuple[str, str]:
    """Such as nmod_of and nmod."""
    return label, label.partition("_")[0]
