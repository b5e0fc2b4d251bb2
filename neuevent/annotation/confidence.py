"""Filtering events by confidence."""

from dataclasses import replace

from neuevent.annotation.document import Document, Entity


def weakest_confidences(document: Document) -> dict[str, float]:
    """By event id, the lowest confidence of the event and of all that it contains.

    An event without a confidence, such as a gold one, is certain.
    """
    weakest: dict[str, float] = {}
    for event in document.events:
        nested = [weakest[inner.id] for inner in event.nested]
        weakest[event.id] = min([1.0 if event.confidence is None else event.confidence, *nested])
    return weakest


def at_least(document: Document, confidence: float) -> Document:
    """The document without its less confident events and whatever contains them.

    Sites and other predicted entities go too, if only dropped events used them.
    """
    weakest = weakest_confidences(document)
    dropped = {event.id for event in document.events if weakest[event.id] < confidence}
    events = tuple(event for event in document.events if event.id not in dropped)
    relations = tuple(
        relation
        for relation in document.relations
        if not any(argument.target.id in dropped for argument in relation.arguments)
    )
    unused = _used_entities(document)
    document = replace(document, events=events, relations=relations)
    unused -= _used_entities(document)
    entities = tuple(e for e in document.entities if e.given or e.id not in unused)
    return replace(document, entities=entities)


def _used_entities(document: Document) -> set[str]:
    targets = [argument.target for event in document.events for argument in event.arguments]
    targets += [a.target for relation in document.relations for a in relation.arguments]
    targets += [entity for members in document.equivalences for entity in members]
    return {target.id for target in targets if isinstance(target, Entity)}
