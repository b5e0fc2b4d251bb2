"""Which events a corpus allows, learned from its annotation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from neuevent.annotation.conventions import Conventions, default_conventions
from neuevent.annotation.document import Document, Entity, Event

_SYMMETRIC_SHARE = 0.05  # a role that repeats more rarely is a slip of the annotation
_OPEN_SHARE = 0.02  # with more fillers of a type seen once, unseen types are likely (Good-Turing)


@dataclass(frozen=True)
class Role:
    least: int
    most: int
    entity_types: list[str]
    takes_events: bool
    symmetric: bool  # its arguments share one event, as the partners of a binding do


@dataclass(frozen=True)
class EventType:
    count: int
    roles: dict[str, Role]  # the primary ones, the most used first
    secondary: dict[str, Role]
    least_arguments: int  # primary ones
    most_arguments: int

    @property
    def main_role(self) -> str | None:
        return next(iter(self.roles), None)

    @property
    def nests(self) -> bool:
        return any(role.takes_events for role in self.roles.values())

    def accepts(self, roles: Sequence[str]) -> bool:
        """Whether these primary roles, with their repeats, make a whole event."""
        key = tuple(roles)
        if key not in self._accepted:
            self._accepted[key] = (
                len(roles) >= self.least_arguments
                and all(role in self.roles for role in roles)
                and all(r.least <= roles.count(name) <= r.most for name, r in self.roles.items())
            )
        return self._accepted[key]

    @cached_property
    def _accepted(self) -> dict[tuple[str, ...], bool]:
        return {}


@dataclass(frozen=True)
class Schema:
    events: dict[str, EventType]
    entity_types: list[str]  # given
    filler_types: list[str]  # entities that are part of the answer, such as sites
    modifiers: list[str]
    conventions: Conventions

    @classmethod
    def learn(
        cls, documents: Iterable[Document], conventions: Conventions | None = None
    ) -> "Schema":
        conventions = conventions or default_conventions()
        by_type: dict[str, list[Event]] = defaultdict(list)
        given: set[str] = set()
        for document in documents:
            given.update(entity.type for entity in document.entities if entity.given)
            for event in document.events:
                by_type[event.type].append(event)
        events = [event for group in by_type.values() for event in group]
        targets = [argument.target for event in events for argument in event.arguments]
        return cls(
            events={
                name: _event_type(by_type[name], given, conventions) for name in sorted(by_type)
            },
            entity_types=sorted(given),
            filler_types=sorted({t.type for t in targets if isinstance(t, Entity) and not t.given}),
            modifiers=sorted({modifier.type for event in events for modifier in event.modifiers}),
            conventions=conventions,
        )

    @cached_property
    def _links(self) -> set[tuple[str, str, str, bool]]:
        return {
            (source, name, target, is_event)
            for source, kind in self.events.items()
            for name, role in (kind.roles | kind.secondary).items()
            for is_event, targets in ((False, role.entity_types), (True, self.events))
            if role.takes_events or not is_event
            for target in targets
        }

    def allows(self, source: str, role: str, target: str, target_is_event: bool) -> bool:
        return (source, role, target, target_is_event) in self._links

    def links(self, source: str, target: tuple[str, bool]) -> bool:
        """Whether any primary role allows the target, which is a type and "is an event"."""
        kind = self.events.get(source)
        return kind is not None and any(self.allows(source, r, *target) for r in kind.roles)

    @cached_property
    def needs_entities(self) -> bool:
        """Whether every event leads down to a given entity."""
        return not any(
            kind.least_arguments == 0
            or (
                kind.main_role
                and set(kind.roles[kind.main_role].entity_types) & set(self.filler_types)
            )
            for kind in self.events.values()
        )

    def __str__(self) -> str:
        lines = [f"Entities: {', '.join(self.entity_types + self.filler_types) or 'none'}"]
        for name, kind in self.events.items():
            roles = (
                f"{label} {role.least}..{role.most} "
                f"({'|'.join(role.entity_types + ['event'] * role.takes_events)})"
                for label, role in (kind.roles | kind.secondary).items()
            )
            lines.append(f"{name} ({kind.count}): {', '.join(roles) or 'no arguments'}")
        return "\n".join([*lines, f"Modifiers: {', '.join(self.modifiers) or 'none'}"])


def _event_type(events: list[Event], given: set[str], conventions: Conventions) -> EventType:
    uses = Counter(argument.role for event in events for argument in event.arguments)
    names = sorted(uses, key=lambda name: (name != conventions.theme_role, -uses[name], name))
    roles = {name: _role([event.targets(name) for event in events], given) for name in names}
    secondary = {name: roles.pop(name) for name in names if name in conventions.secondary_roles}
    sizes = [sum(argument.role in roles for argument in event.arguments) for event in events]
    most = max(*sizes, len(roles))
    return EventType(len(events), roles, secondary, min(sizes), most)


def _role(uses: list[list[Entity | Event]], given: set[str]) -> Role:
    counts = [len(targets) for targets in uses]
    targets = [target for use in uses for target in use]
    types = Counter(target.type for target in targets if isinstance(target, Entity))
    seen_once = sum(count == 1 for name, count in types.items() if name in given)
    return Role(
        least=min(counts),
        most=max(counts),
        entity_types=sorted({*types, *(given if seen_once > _OPEN_SHARE * len(targets) else ())}),
        takes_events=types.total() < len(targets),
        symmetric=sum(n > 1 for n in counts) >= _SYMMETRIC_SHARE * sum(n > 0 for n in counts),
    )
