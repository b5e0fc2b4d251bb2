"""From the flat records that files hold, which name each other by id, to a Document."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVarTuple

from neuevent.annotation.document import (
    Argument,
    Document,
    Entity,
    Event,
    Modifier,
    Relation,
    Trigger,
)
from neuevent.errors import InputError
from neuevent.formats.limits import MAX_EVENT_DEPTH, MAX_EVENT_SIZE
from neuevent.formats.placement import Claim, Spans, check_extent, covered_text, place

Arguments = TypeVarTuple("Arguments")


class Problems(InputError):
    """Everything that is wrong with one document. The message is that of the first."""

    def __init__(self, problems: list[InputError]) -> None:
        first, more = problems[0], len(problems) - 1
        note = f" (and {more} more; `neuevent check` lists them)" if more else ""
        super().__init__(first.source, first.cause + note, first.line)
        self.args = (problems,)
        self.problems = problems


class Origin(NamedTuple):
    source: str
    line: int | None = None


class Link(NamedTuple):
    role: str
    target: str
    number: int = 1


class EventRecord(NamedTuple):
    """`type` is what the record claims, to be checked against its trigger's."""

    id: str
    type: str
    trigger: str
    links: list[Link]
    origin: Origin
    confidence: float | None = None


def attempt(
    build: Callable[[*Arguments], Document], *arguments: *Arguments
) -> Document | InputError:
    """One document of a file, or its error, so that the next can still be read."""
    try:
        return build(*arguments)
    except InputError as error:
        return error


def until_error(results: Iterator[Document | InputError]) -> Iterator[Document | InputError]:
    """A file's results, the last of them the error that ended it, if one did."""
    try:
        yield from results
    except InputError as error:
        yield error


def numbered_link(role: str, target: str) -> Link:
    """`Theme2` is role "Theme" with number 2."""
    name = role.rstrip("0123456789")
    digits = role[len(name) :]
    return Link(name, target, int(digits)) if name and 0 < len(digits) < 6 else Link(role, target)


@dataclass
class Draft:
    """A document's records, in any order, and the problems met so far."""

    entities: dict[str, Entity] = field(default_factory=dict)
    triggers: dict[str, Trigger] = field(default_factory=dict)
    events: dict[str, EventRecord] = field(default_factory=dict)
    modifiers: list[tuple[Modifier, str, Origin]] = field(default_factory=list)
    equivalences: list[tuple[list[str], Origin]] = field(default_factory=list)
    relations: list[tuple[str, str, list[Link], Origin]] = field(default_factory=list)
    problems: list[InputError] = field(default_factory=list)
    # Ids whose own record is at fault. What refers to them is not a second problem.
    broken: set[str] = field(default_factory=set)
    _declared: set[str] = field(default_factory=set)

    def complain(self, origin: Origin, cause: str) -> None:
        self.problems.append(InputError(origin.source, cause, origin.line))

    def declare(self, id: str, origin: Origin) -> bool:
        """Claim an id. False, and a problem, if it is taken."""
        if id in self._declared:
            self.complain(origin, f"the id {id} is used twice")
            return False
        self._declared.add(id)
        return True

    def place(
        self, text: str, claims: list[tuple[str, Claim, Origin]]
    ) -> Iterator[tuple[Spans, str] | None]:
        """The spans and text of each mention. None, and a problem, if the quote is not there."""
        stated = [claim for _, claim, _ in claims]
        if claims:
            check_extent(text, stated, *claims[0][2])
        placed = place(text, stated)
        for (id, claim, origin), spans in zip(claims, placed, strict=True):
            if spans is None:
                self.broken.add(id)
                self.complain(origin, _misplaced(id, claim, text))
            yield None if spans is None else (spans, covered_text(text, spans))

    def without_answers(self) -> "Draft":
        return Draft(entities=self.entities, problems=self.problems)

    def link(self, document: Document) -> Document:
        """`document` with this annotation. Raises `Problems` if there are any."""
        events = self._link_events()
        targets: dict[str, Entity | Event] = {**self.entities, **events}
        equivalences = [
            tuple(self.entities[id] for id in ids)
            for ids, origin in self.equivalences
            if self._all_known(ids, self.entities, origin, "entity")
        ]
        relations = [
            Relation(id, type, _arguments(links, targets))
            for id, type, links, origin in self.relations
            if self._all_known([link.target for link in links], targets, origin)
        ]
        if self.problems:
            raise Problems(sorted(self.problems, key=lambda p: (p.source, p.line or 0)))
        return replace(
            document,
            entities=tuple(self.entities.values()),
            events=tuple(events.values()),
            equivalences=tuple(equivalences),
            relations=tuple(relations),
        )

    def _all_known(
        self,
        ids: Iterable[str],
        known: Container[str],
        origin: Origin,
        kind: str = "entity or event",
    ) -> bool:
        unknown = [id for id in ids if id not in known]
        for id in unknown:
            if id not in self.broken:
                self.complain(origin, f"unknown id {id}: no {kind} has it")
        return not unknown

    def _link_events(self) -> dict[str, Event]:
        modifiers: dict[str, list[Modifier]] = {}
        for modifier, target, origin in self.modifiers:
            if self._all_known([target], self.events, origin, "event"):
                modifiers.setdefault(target, []).append(modifier)
        events: dict[str, Event] = {}
        targets: dict[str, Entity | Event] = dict(self.entities)
        depths: dict[str, int] = {}
        sizes: dict[str, int] = {}
        for record in self._inner_first():
            id, inner = record.id, [link.target for link in record.links]
            depths[id] = 1 + max([depths.get(target, 0) for target in inner], default=0)
            sizes[id] = 1 + sum([sizes.get(target, 1) for target in inner])
            known = [
                self._all_known([record.trigger], self.triggers, record.origin, "trigger"),
                self._all_known(inner, targets, record.origin),
            ]
            if all(known) and (fault := self._fault(record, depths[id], sizes[id])):
                self.complain(record.origin, fault)
            elif all(known):
                arguments = _arguments(record.links, targets)
                marks = tuple(modifiers.get(id, ()))
                trigger = self.triggers[record.trigger]
                targets[id] = events[id] = Event(id, trigger, arguments, marks, record.confidence)
                continue
            self.broken.add(id)
            depths[id] = sizes[id] = 0
        return events

    def _fault(self, record: EventRecord, depth: int, size: int) -> str | None:
        trigger = self.triggers[record.trigger]
        if trigger.type != record.type:
            return f"{record.id} is {record.type}, but its trigger {trigger.id} is {trigger.type}"
        if depth > MAX_EVENT_DEPTH:
            return f"{record.id} is nested more than {MAX_EVENT_DEPTH} deep"
        if size > MAX_EVENT_SIZE:
            return f"{record.id} has more than {MAX_EVENT_SIZE:,} parts"
        return None

    def _inner_first(self) -> list[EventRecord]:
        """The events in file order, except that each follows those that it contains."""
        ordered: dict[str, EventRecord] = {}
        for root in self.events.values():
            path = {root.id: iter(root.links)}
            while path:
                id = next(reversed(path))
                link = next(path[id], None)
                if link is None:
                    del path[id]
                    ordered[id] = self.events[id]
                elif link.target in path and link.target not in self.broken:
                    self.broken.add(link.target)
                    cause = f"events form a cycle: {id} contains {link.target}, which contains it"
                    self.complain(self.events[id].origin, cause)
                elif link.target in self.events and not (
                    link.target in ordered or link.target in path
                ):
                    path[link.target] = iter(self.events[link.target].links)
        return list(ordered.values())


def _arguments(links: list[Link], targets: dict[str, Entity | Event]) -> tuple[Argument, ...]:
    return tuple([Argument(role, targets[target], number) for role, target, number in links])


def _misplaced(id: str, claim: Claim, text: str) -> str:
    where = ";".join(f"{start} {end}" for start, end in claim.spans)
    if any(start > end for start, end in claim.spans):
        return f"the span {where} of {id} ends before it starts"
    if any(end > len(text) for _, end in claim.spans):
        return f"the span {where} of {id} lies beyond the text, which has {len(text)} characters"
    found = covered_text(text, claim.spans)
    return f"{id} quotes {claim.quote!r}, but the text at {where} is {found[:200]!r}"
