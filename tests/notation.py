"""Small annotated documents, written in a line or two."""

import re
from itertools import count

from neuevent.annotation.document import Argument, Document, Entity, Event, Modifier, Trigger


class Sketch:
    """Builds a document whose mentions are found by their text. `word#2` is its second use."""

    def __init__(self, text, name="doc"):
        self.text, self.name = text, name
        self.entities, self.triggers, self.events = {}, {}, []
        self.numbers = count(1)

    def _place(self, words):
        text, _, nth = words.partition("#")
        found = list(re.finditer(rf"(?<!\w){re.escape(text)}(?!\w)", self.text))
        return (found[int(nth or 1) - 1].span(),), text

    def entity(self, words, type="Protein", **fields):
        if words not in self.entities:
            name = f"T{next(self.numbers)}"
            self.entities[words] = Entity(name, type, *self._place(words), **fields)
        return self.entities[words]

    def site(self, words):
        return self.entity(words, "Entity", given=False)

    def event(self, type, words, *modifiers, confidence=None, **roles):
        if (type, words) not in self.triggers:
            self.triggers[type, words] = Trigger(
                f"T{next(self.numbers)}", type, *self._place(words)
            )
        arguments = []
        for role, target in roles.items():
            name, number = re.fullmatch(r"(\D+)(\d*)", role).groups()
            target = self.entity(target) if isinstance(target, str) else target
            arguments.append(Argument(name, target, int(number or 1)))
        marks = tuple(Modifier(f"M{next(self.numbers)}", modifier) for modifier in modifiers)
        name = f"E{len(self.events) + 1}"
        event = Event(name, self.triggers[type, words], tuple(arguments), marks, confidence)
        self.events.append(event)
        return event

    def document(self, **fields):
        entities = tuple(self.entities.values())
        return Document(self.name, self.text, entities, tuple(self.events), **fields)
