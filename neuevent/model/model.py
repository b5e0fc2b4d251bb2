"""A trained system, ready to predict."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import tanh
from pathlib import Path
from typing import Any

from neuevent.annotation.document import Document
from neuevent.annotation.graph import Drafts, Graph, Node, project
from neuevent.annotation.schema import Schema
from neuevent.deprojection.events import annotated
from neuevent.errors import InputError, NeueventError
from neuevent.extraction import entities
from neuevent.formats.limits import MAX_DOCUMENT_CHARACTERS, too_long
from neuevent.model.config import Config
from neuevent.model.flow import add_details, primary_events
from neuevent.model.parses import ParseScheme
from neuevent.stages.judge import Judge, Knowledge
from neuevent.syntax.analyser import Analyser
from neuevent.syntax.analysis import Analysis
from neuevent.syntax.external import Placed
from neuevent.syntax.tokens import has_tokens

logger = logging.getLogger(__name__)

BATCH_CHARACTERS = 200_000

OnError = Callable[[InputError], None] | None


@dataclass(eq=False, repr=False)
class Model:
    """Call it on a text or a Document, or stream many through `pipe`.

    `entity_types` maps the types of given entities to the model's own, and may be extended.
    """

    config: Config
    knowledge: Knowledge
    analyser: Analyser
    parses: ParseScheme
    calibration: tuple[float, float] = (1.0, 0.0)  # from an event's score to its log odds
    scores: dict[str, Any] = field(default_factory=dict)  # on the devel set, by task
    report: str = ""  # the same as a table

    def __post_init__(self) -> None:
        own, proteins = self.schema.entity_types, self.schema.conventions.protein_types
        self._protein = next((name for name in proteins if name in own), None)
        self.entity_types = dict.fromkeys(proteins, self._protein) if self._protein else {}
        self.entity_types.update(zip(own, own, strict=True))
        self._warned: set[str] = set()

    def __repr__(self) -> str:
        parts = self.config.extractor.name, self.config.deprojector.name
        return f"<neuevent model: {', '.join(parts)}, {len(self.schema.events)} event types>"

    @property
    def schema(self) -> Schema:
        return self.knowledge.schema

    def __call__(self, text: str | Document) -> Document:
        return next(self.pipe([text]))

    def pipe(
        self,
        items: Iterable[str | Document],
        *,
        given_triggers: bool = False,
        on_error: OnError = None,
    ) -> Iterator[Document]:
        """The documents with their events, in order. Texts get their position as id, from 1.

        Any events that a document has are ignored, but for their triggers with `given_triggers`.
        A document that cannot be used raises InputError, or is passed to `on_error` and skipped.
        """
        if isinstance(items, str | Document):
            raise TypeError("pipe takes many texts or documents; call the model itself on one")
        for batch in batches(items):
            yield from self.predict_batch(batch, given_triggers=given_triggers, on_error=on_error)

    def predict_batch(
        self,
        documents: Sequence[Document],
        *,
        given_triggers: bool = False,
        on_error: OnError = None,
    ) -> list[Document]:
        def events(judge: Judge, originals: list[Document]) -> list[Document]:
            triggers = None
            if given_triggers:
                nodes = project(originals, self.schema.conventions)[0].nodes
                triggers = judge.analysis.located([node for node in nodes if node.is_event])
            return annotated(judge, *self.draft(judge, triggers), self.confidence)

        return self._each(documents, events, on_error)

    def deproject(self, gold: Iterable[Document], on_error: OnError = None) -> Iterator[Document]:
        """Project each document's events and rebuild them with the model's deprojector."""

        def events(judge: Judge, originals: list[Document]) -> list[Document]:
            graph, _ = project(originals, self.schema.conventions)
            graph.nodes[:] = judge.analysis.located([self._as_known(n) for n in graph.nodes])
            drafts = self.config.deprojector.deproject(judge, graph)
            return annotated(judge, graph, drafts, lambda score: None)

        for batch in batches(gold):
            yield from self._each(batch, events, on_error, everything=True)

    def draft(self, judge: Judge, triggers: list[Node] | None = None) -> tuple[Graph, Drafts]:
        graph, drafts = primary_events(self.config, judge, triggers)
        add_details(self.config, judge, graph, drafts)
        return graph, drafts

    def confidence(self, score: float) -> float:
        slope, offset = self.calibration
        return round(0.5 + 0.5 * tanh(0.5 * (slope * score + offset)), 3)

    def save(self, path: str | Path) -> None:
        """Write a model directory. An earlier model there is replaced only by a whole new one."""
        from neuevent.model.directory import save

        save(self, Path(path))

    def _each(
        self,
        documents: Sequence[Document],
        work: Callable[[Judge, list[Document]], list[Document]],
        on_error: OnError,
        everything: bool = False,
    ) -> list[Document]:
        """Run `work` on the documents that are fit and have any text."""
        fit: list[Document] = []
        parses: dict[int, list[Placed]] = {}
        worded: list[Document] = []
        for document in documents:
            try:
                if len(document.text) > MAX_DOCUMENT_CHARACTERS:
                    raise too_long(document.id, "the document", MAX_DOCUMENT_CHARACTERS)
                if has_tokens(document.text):
                    if parse := self.parses.checked(document):
                        parses[len(worded)] = parse
                    worded.append(document)
                fit.append(document)
            except InputError as error:
                if on_error is None:
                    raise
                on_error(error)
        done = iter(work(self.judge(worded, parses, everything), worded) if worded else ())
        return [
            next(done) if has_tokens(d.text) else replace(d.without_answers(), entities_marked=True)
            for d in fit
        ]

    def judge(
        self,
        documents: list[Document],
        parses: Mapping[int, list[Placed]],
        everything: bool = False,
    ) -> Judge:
        """Analyse a batch, and find entities where none are marked."""
        documents = [document.without_answers() for document in documents]
        if not self.entity_types:  # all its entities are part of the answer
            documents = [replace(document, entities_marked=True) for document in documents]
        # A learned tagger reads the parse, so the sentences that it reads cannot be passed over.
        everything |= entities.STAGE in self.knowledge.classifiers or not self.schema.needs_entities
        types = None if everything else self.entity_types
        analysis = Analysis.of(self.analyser, documents, parses, types)
        if unmarked := next((d for d in documents if d.needs_entities), None):
            can_find = self._protein and self.analyser.proteins is not None
            if not (can_find or entities.STAGE in self.knowledge.classifiers):
                raise NeueventError(
                    f"{unmarked.id} has no entities marked, and this model cannot find "
                    f"{', '.join(self.schema.entity_types)}; give them in an .a1 file, or train "
                    "with entities=learned"
                )
            blind = Judge(self.knowledge, analysis, [])
            found = entities.with_entities(blind, self._protein or "")
            analysis = replace(analysis, text=replace(analysis.text, documents=found))
        nodes = [
            Node(number, self.entity_types[entity.type], entity.spans, False, entity=entity)
            for number, document in enumerate(analysis.text.documents)
            for entity in document.entities
            if entity.type in self.entity_types
        ]
        self._warn_of_unknown_types(documents)
        return Judge(self.knowledge, analysis, analysis.located(nodes))

    def _as_known(self, node: Node) -> Node:
        return (
            node._replace(type=self.entity_types.get(node.type, node.type)) if node.entity else node
        )

    def _warn_of_unknown_types(self, documents: list[Document]) -> None:
        types = {entity.type for document in documents for entity in document.entities}
        known = self.schema.entity_types
        for name in sorted(types - set(self.entity_types) - self._warned):
            self._warned.add(name)
            logger.warning(
                "Entities of type %s take part in no event, since the model knows only %s. "
                "If it means the same as a known type, say so: --entity-type %s=%s",
                *(name, ", ".join(known), name, (known or ["TYPE"])[0]),
            )


def batches(
    items: Iterable[str | Document], characters: int | None = None
) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for number, item in enumerate(items, 1):
        if not isinstance(item, str | Document):
            raise TypeError(f"expected a text or a Document, not {type(item).__name__}")
        batch.append(Document(str(number), item) if isinstance(item, str) else item)
        size += len(batch[-1].text) + 1
        if size >= (characters or BATCH_CHARACTERS):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
