"""Events for a person to read: each sentence that has any, with its outermost events below."""

import re
from bisect import bisect_right

from neuevent.annotation.document import Document, Event
from neuevent.formats.encoders import Encoder

# Text from a file must not reach a terminal as commands.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufeff]")


class Printout(Encoder):
    _separator = ""

    def write(self, document: Document) -> None:
        self.put(self._separator + printout(document))
        self.stream.flush()
        self._separator = "\n"


def printout(document: Document) -> str:
    nested = {
        argument.target.id
        for event in document.events
        for argument in event.arguments
        if isinstance(argument.target, Event)
    }
    sentences = document.sentences or ((0, len(document.text)),)
    starts = [start for start, _ in sentences]
    by_sentence: dict[int, list[Event]] = {}
    for event in sorted(document.events, key=lambda event: event.trigger.start):
        if event.id not in nested:
            index = max(bisect_right(starts, event.trigger.start) - 1, 0)
            by_sentence.setdefault(index, []).append(event)
    lines = [_one_line(document.id)]
    for index, events in by_sentence.items():
        start, end = sentences[index]
        lines.append("  " + _one_line(document.text[start:end]))
        for event in events:
            confidence = "" if event.confidence is None else f"  {event.confidence:.2f}"
            lines.append(f"    {_one_line(str(event))}{confidence}")
    if not by_sentence:
        lines.append("  (no events)")
    return "\n".join(lines) + "\n"


def harmless(text: str) -> str:
    return _CONTROL.sub("", text)


def _one_line(text: str) -> str:
    return " ".join(harmless(text).split())
