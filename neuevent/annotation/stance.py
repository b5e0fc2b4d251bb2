"""Whether a text asserts an event, once the modifiers around and inside it are counted."""

from enum import IntEnum

from neuevent.annotation.conventions import default_conventions
from neuevent.annotation.document import Document, Event


class Stance(IntEnum):
    """Ordered, so that `min` of several is the one that claims least."""

    NEGATED = 0
    UNASSERTED = 1  # contains a negated event, or occurs only inside negated ones
    SPECULATED = 2
    ASSERTED = 3


def stances(document: Document) -> dict[str, Stance]:
    """The stance of each event, by id.

    In "A did not induce the binding of B to C" nothing says that B binds C. In "D, but not A,
    induced the binding" something does, so an event takes the best of its containers.
    """
    own = {event.id: own_stance(event) for event in document.events}
    passed_on = {name: max(stance, Stance.UNASSERTED) for name, stance in own.items()}

    inside: dict[str, Stance] = {}
    for event in document.events:
        inside[event.id] = min([passed_on[event.id], *(inside[e.id] for e in event.nested)])

    around: dict[str, Stance] = {}
    for event in reversed(document.events):
        offered = min(passed_on[event.id], around.setdefault(event.id, Stance.ASSERTED))
        for nested in event.nested:
            around[nested.id] = max(around.get(nested.id, offered), offered)

    return {name: min(own[name], inside[name], around[name]) for name in own}


def own_stance(event: Event) -> Stance:
    conventions = default_conventions()
    marks = {modifier.type for modifier in event.modifiers}
    if marks.intersection(conventions.negating_modifiers):
        return Stance.NEGATED
    if marks.intersection(conventions.hedging_modifiers):
        return Stance.SPECULATED
    return Stance.ASSERTED
