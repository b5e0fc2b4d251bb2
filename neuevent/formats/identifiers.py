"""Ids for output. Standoff fixes an id's first letter, and other formats do not."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import Protocol

from neuevent.annotation.document import Document, Event, Mention


class Identifiers:
    """A unique standoff id for each annotation of a document: its own, wherever that will do."""

    def __init__(self, document: Document) -> None:
        # A trigger that is also an entity is one line in standoff, and one mention here.
        mentions: dict[Hashable, Mention] = {}
        for mention in (*document.entities, *(event.trigger for event in document.events)):
            mentions.setdefault(_key(mention), mention)
        self.mentions = list(mentions.values())
        events = document.events
        self._mentions = dict(zip(mentions, unique_ids("T", self.mentions), strict=True))
        self._events = dict(zip([e.id for e in events], unique_ids("E", events), strict=True))

    def __getitem__(self, annotation: Mention | Event) -> str:
        if isinstance(annotation, Event):
            return self._events[annotation.id]
        return self._mentions[_key(annotation)]


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


def unique_ids(letters: str, annotations: Iterable[_Identified]) -> Iterator[str]:
    """Each annotation's id if it is new and starts with one of `letters`, or else a fresh one."""
    wanted = [annotation.id for annotation in annotations]
    taken, unused = set(wanted), set(wanted)
    fresh = (id for n in count(1) if (id := f"{letters[0]}{n}") not in taken)
    valid = re.compile(rf"[{letters}][^\s:]+").fullmatch
    for id in wanted:
        yield id if id in unused and valid(id) else next(fresh)
        unused.discard(id)


def _key(mention: Mention) -> Hashable:
    return mention.id, mention.type, mention.spans
