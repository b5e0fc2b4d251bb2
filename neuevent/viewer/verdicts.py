"""Answers and the gold events that they missed, as one document."""

from dataclasses import replace

from neuevent.annotation.document import Document, Entity, Event
from neuevent.scoring import Judgement


def with_missed_events(
    answer: Document, gold: Document, judgement: Judgement
) -> tuple[Document, dict[str, str]]:
    """The joint document, and "right", "spurious" or "missed" by event id.

    Where a missed event contains one that was found, it points at the answer that found it.
    """
    answers = {event.id: event for event in answer.events}
    verdicts: dict[str, str] = {}
    stand_ins: dict[str, Event] = {}
    for item, matches in zip(judgement.answers, judgement.matches, strict=True):
        verdicts |= dict.fromkeys(item.ids, "right" if matches else "spurious")
        for i in matches:
            stand_ins |= dict.fromkeys(judgement.gold[i].ids, answers[item.ids[0]])

    def stand_in(target: Entity | Event) -> Entity | Event:
        return stand_ins[target.id] if isinstance(target, Event) else target

    equals = {name: item.ids for item in judgement.gold for name in item.ids}
    missed = []
    for event in gold.events:
        if event.id not in stand_ins:
            arguments = tuple(replace(a, target=stand_in(a.target)) for a in event.arguments)
            # An id with a space in it cannot be one of the answers' own.
            copy = replace(event, id=f"gold {event.id}", arguments=arguments, confidence=None)
            stand_ins |= dict.fromkeys(equals.get(event.id, [event.id]), copy)
            missed.append(copy)
            if event.id in equals:
                verdicts[copy.id] = "missed"
    return replace(answer, events=(*answer.events, *missed)), verdicts
