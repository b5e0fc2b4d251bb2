"""What each class does with the parts of a group, and which class gold annotation calls for.

A part has readings: the sets of arguments that it can bring to an event, in the order of the text.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from neuevent.annotation.graph import Slot
from neuevent.deprojection.walk import MAX_COMBINATIONS, joined

COLLECTIVE = "collective"  # the parts share each event
DISTRIBUTIVE = "distributive"  # each part has events of its own
RESPECTIVE = "respective"  # the first readings of all parts share an event, then the second ones

Readings = Sequence[Sequence[Slot]]


def aligned(parts: Sequence[Readings]) -> bool:
    """Whether two or more parts are lists, all of one length."""
    lengths = [len(readings) for readings in parts if len(readings) > 1]
    return len(lengths) > 1 and len(set(lengths)) == 1


def combined(label: str, parts: Sequence[Readings]) -> Readings:
    """A group's readings. One more than the bound is kept, so that a cut is noticed."""
    readings: Iterable[Sequence[Slot]]
    if label == DISTRIBUTIVE:
        readings = chain.from_iterable(parts)
    elif label == RESPECTIVE and aligned(parts):
        readings = (
            [slot for part in parts for slot in part[place % len(part)]]
            for place in range(max(map(len, parts)))
        )
    else:
        readings = joined(parts)
    return list(islice(readings, MAX_COMBINATIONS + 1))


def right_class(parts: Sequence[Readings], gold: Readings) -> str | None:
    """The class whose readings come closest to gold by F, or None if none gets any right."""
    wanted = set(map(frozenset, gold))

    def closeness(label: str) -> float:
        made = set(map(frozenset, combined(label, parts)))
        return len(made & wanted) / (len(made) + len(wanted))

    best = max((COLLECTIVE, DISTRIBUTIVE, RESPECTIVE), key=closeness)
    return best if closeness(best) else None
