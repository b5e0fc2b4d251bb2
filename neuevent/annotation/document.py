"""The data model. Gold annotation and predictions use the same immutable classes.

Offsets count the characters of `Document.text`, and an end offset is exclusive.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Mention:
    """A typed piece of text. More than one span makes it discontinuous."""

    id: str
    type: str
    spans: tuple[Span, ...]
    text: str

    @property
    def start(self) -> int:
        return min(self.spans)[0]

    @property
    def end(self) -> int:
        return max(end for _, end in self.spans)


@dataclass(frozen=True, slots=True)
class Trigger(Mention):
    """The words that state an event."""


@dataclass(frozen=True, slots=True)
class Entity(Mention):
    """A named thing, or the filler of a secondary role, such as a site.

    `given` entities are the input of event extraction (the `.a1` file), whether a person or the
    recogniser marked them. The others are part of the answer (the `.a2` file).
    """

    given: bool = True
    references: tuple[str, ...] = ()  # database ids, such as "NCBIGene:3565"

    def __str__(self) -> str:
        return " ".join(self.text.split())


@dataclass(frozen=True, slots=True)
class Argument:
    """`role` carries no number: standoff's `Theme2` is role "Theme" with `number` 2.

    A site belongs to the theme that has the same number. An unnumbered role has number 1.
    """

    role: str
    target: Entity | Event
    number: int = 1

    @property
    def numbered_role(self) -> str:
        return self.role if self.number == 1 else f"{self.role}{self.number}"


@dataclass(frozen=True, slots=True)
class Modifier:
    """A mark on an event, such as negation or speculation."""

    id: str
    type: str


@dataclass(frozen=True, slots=True)
class Event:
    """`confidence` estimates the probability that the event is right. Gold events have none."""

    id: str
    trigger: Trigger
    arguments: tuple[Argument, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    confidence: float | None = None

    @property
    def type(self) -> str:
        return self.trigger.type

    @property
    def nested(self) -> list[Event]:
        """The events that are arguments of this one."""
        return [a.target for a in self.arguments if isinstance(a.target, Event)]

    def targets(self, role: str) -> list[Entity | Event]:
        return [argument.target for argument in self.arguments if argument.role == role]

    def __str__(self) -> str:
        marks = "".join(f"[{modifier.type}] " for modifier in self.modifiers)
        arguments = ", ".join(f"{a.role} {a.target}" for a in self.arguments)
        return f"{marks}{self.type}({arguments})"


@dataclass(frozen=True, slots=True)
class Relation:
    """A link with no trigger, such as coreference. Kept on reading and writing, not predicted."""

    id: str
    type: str
    arguments: tuple[Argument, ...]


@dataclass(frozen=True, slots=True)
class Section:
    """A named part of the text. No sentence crosses its ends."""

    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Parse:
    """CoNLL-U text that replaces the built-in parse, and where it came from."""

    source: str
    conllu: str


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its annotation.

    `events` holds every event, the nested ones too, each after the events that it contains.
    `entities_marked` tells "has no entities" from "nobody has looked": a model looks for entities
    only in a document that has none and is not marked.
    """

    id: str
    text: str
    entities: tuple[Entity, ...] = ()
    events: tuple[Event, ...] = ()
    equivalences: tuple[tuple[Entity, ...], ...] = ()
    relations: tuple[Relation, ...] = ()
    entities_marked: bool = False
    sections: tuple[Section, ...] = ()
    sentences: tuple[Span, ...] = ()  # filled by prediction
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)  # "pmid", for one
    parse: Parse | None = field(default=None, repr=False)

    # The viewer lies above this module, so `neuevent.notebook` plugs it in.
    html_view: ClassVar[Callable[[Document], str]]

    def _repr_html_(self) -> str:
        """What Jupyter shows for a document."""
        return Document.html_view(self)

    @property
    def needs_entities(self) -> bool:
        return not (self.entities_marked or self.entities)

    def without_answers(self) -> Document:
        """The document as a model may see it: text and given entities."""
        return Document(
            id=self.id,
            text=self.text,
            entities=tuple(entity for entity in self.entities if entity.given),
            entities_marked=not self.needs_entities,
            sections=self.sections,
            metadata=self.metadata,
            parse=self.parse,
        )
