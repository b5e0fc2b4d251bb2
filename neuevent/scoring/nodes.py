"""Events reduced to what a scorer compares, so that equal events become one object."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from neuevent.annotation.conventions import Conventions
from neuevent.annotation.document import Document, Entity, Event, Mention, Modifier, Span

Spans = tuple[Span, ...]


@dataclass(slots=True, eq=False)
class Node:
    """An event, a modifier or a predicted entity. Nodes of one `Reducer` compare by identity."""

    type: str
    spans: Spans
    slots: tuple[Slot, ...]


# A given entity is reduced to the gold id that stands for its equivalence class.
Filler = Node | str
# A role, its filler, and the slots anchored to it, such as the site of a theme.
Slot = tuple[str, Filler, tuple["Slot", ...]]


class GivenEntities:
    """Finds the given gold entity that an entity of either side refers to."""

    def __init__(self, gold: Document) -> None:
        self._by_spans: dict[Spans, list[Entity]] = defaultdict(list)
        for entity in gold.entities:
            if entity.given:
                self._by_spans[entity.spans].append(entity)
        self._classes: dict[str, set[str]] = {}
        for members in gold.equivalences:
            merged = set().union(*(self._classes.get(m.id, {m.id}) for m in members))
            self._classes.update(dict.fromkeys(merged, merged))

    def class_of(self, entity: Entity) -> str | None:
        """The span decides, since answers with entities of their own reuse the gold ids."""
        candidates = self._by_spans.get(entity.spans, [])
        if not entity.given:
            candidates = [gold for gold in candidates if gold.type == entity.type]
        if not candidates:
            return None
        best = max(candidates, key=lambda gold: (gold.type == entity.type, gold.id == entity.id))
        return min(self._classes.get(best.id, {best.id}))


class Reducer:
    """Reduces the annotation of one side of one document."""

    def __init__(
        self,
        given: GivenEntities,
        spans_of: Callable[[Mention], Spans],
        dropped_roles: frozenset[str],
        conventions: Conventions,
    ) -> None:
        self._given = given
        self._spans_of = spans_of
        self._dropped_roles = dropped_roles
        self._conventions = conventions
        self._distinct: dict[tuple[str, Spans, tuple[Slot, ...]], Node] = {}
        # By identity: hashing an event would walk everything nested in it.
        self._events: dict[int, Node] = {}

    def event(self, event: Event) -> Node:
        node = self._events.get(id(event))
        if node is None:
            node = self._node(event.type, self._spans_of(event.trigger), self._slots(event))
            self._events[id(event)] = node
        return node

    def modifier(self, modifier: Modifier, event: Event) -> Node:
        slot = (self._conventions.theme_role, self.event(event), ())
        return self._node(modifier.type, (), (slot,))

    def _filler(self, target: Entity | Event) -> Filler:
        if isinstance(target, Event):
            return self.event(target)
        return self._given.class_of(target) or self._node(target.type, self._spans_of(target), ())

    def _slots(self, event: Event) -> tuple[Slot, ...]:
        arguments = [a for a in event.arguments if a.role not in self._dropped_roles]
        anchored: dict[tuple[str | None, int], list[Slot]] = {
            (a.role, a.number): [] for a in arguments
        }
        free = []
        for argument in arguments:
            anchor = (self._conventions.anchored_roles.get(argument.role), argument.number)
            if anchor in anchored:
                anchored[anchor].append((argument.role, self._filler(argument.target), ()))
            else:
                free.append(argument)
        return _ordered(
            [(a.role, self._filler(a.target), _ordered(anchored[a.role, a.number])) for a in free]
        )

    def _node(self, type_name: str, spans: Spans, slots: tuple[Slot, ...]) -> Node:
        return self._distinct.setdefault((type_name, spans, slots), Node(type_name, spans, slots))


def _ordered(slots: list[Slot]) -> tuple[Slot, ...]:
    """Any fixed order will do: it only has to make equal sets of arguments equal tuples."""
    return tuple(sorted(slots, key=hash) if len(slots) > 1 else slots)
