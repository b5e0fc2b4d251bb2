"""Rewrites gold events, so that corpora with different guidelines can be trained on together."""

from collections.abc import Container, Mapping
from dataclasses import replace

from neuevent.annotation.conventions import Conventions
from neuevent.annotation.document import Argument, Document, Event


def harmonised(
    document: Document, dropped: Container[str], lifted: Mapping[str, str], conventions: Conventions
) -> Document:
    """Without events of the dropped types, and those that contain them.

    An event of a lifted type hands its cause to a new event around it, on the same trigger.
    """
    cause = conventions.cause_role
    causal = {cause, *(role for role, to in conventions.anchored_roles.items() if to == cause)}
    kept: dict[str, Event] = {}
    for event in document.events:
        if event.type in dropped or any(inner.id not in kept for inner in event.nested):
            continue
        arguments = [
            replace(a, target=kept[a.target.id]) if isinstance(a.target, Event) else a
            for a in event.arguments
        ]
        moved = [a for a in arguments if a.role in causal and event.type in lifted]
        kept[event.id] = replace(event, arguments=tuple(a for a in arguments if a not in moved))
        if moved:
            name = lifted[event.type]
            trigger = replace(event.trigger, id=f"{event.trigger.id} {name}", type=name)
            theme = Argument(conventions.theme_role, kept[event.id])
            outer = Event(f"{event.id} {name}", trigger, (theme, *moved), event.modifiers)
            kept[event.id] = replace(kept[event.id], modifiers=())
            kept[outer.id] = replace(
                outer, arguments=(replace(theme, target=kept[event.id]), *moved)
            )
    return replace(document, events=tuple(kept.values()), relations=())
