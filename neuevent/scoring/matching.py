"""When an answer counts as a gold event."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from neuevent.annotation.document import Document, Mention, Span
from neuevent.scoring.nodes import Filler, Node, Slot, Spans


@dataclass(frozen=True)
class Matching:
    extends_spans: bool = False
    nested_by_themes: bool = False
    # The measure of Heimonen et al. (2010), section 3.4.
    deep: bool = False


MATCHINGS = {
    "strict": Matching(),
    "approximate-span": Matching(extends_spans=True),
    "approximate-recursive": Matching(extends_spans=True, nested_by_themes=True),
    "deep": Matching(deep=True),
}

WORD_BOUNDARIES = " .!?,\"'"
WORD = re.compile(r"[^\W_]+")
STOP_WORD = re.compile(
    "a|an|the|about|across|after|against|among|as|at|before|between|by|during|for|from|in|into|of"
    "|on|onto|over|through|to|towards?|under|upon|via|with|within",
    re.IGNORECASE,
)


def content_spans(mention: Mention, text: str) -> Spans:
    """The mention's words without articles, prepositions and punctuation, if that leaves any."""
    words = (word for span in sorted(mention.spans) for word in WORD.finditer(text, *span))
    return tuple(w.span() for w in words if not STOP_WORD.fullmatch(w.group())) or mention.spans


def extended_spans(gold: Document) -> dict[Spans, Span]:
    """Each gold mention with a word more on either side, stopping short of other mentions."""
    mentions: list[Mention] = [*gold.entities, *(event.trigger for event in gold.events)]
    taken = {i for mention in mentions for span in mention.spans for i in range(*span)}

    def is_open(i: int) -> bool:
        return 0 <= i < len(gold.text) and i not in taken and gold.text[i] not in WORD_BOUNDARIES

    extended = {}
    for mention in mentions:
        start, end = mention.start - 1, mention.end + 1
        while is_open(start - 1):
            start -= 1
        while is_open(end):
            end += 1
        extended[mention.spans] = (start, end)
    return extended


class Matcher:
    """Compares the nodes of one answer document with those of its gold document.

    With `extended`, an answer may lie anywhere inside the extended gold span. With `nested_role`,
    an event inside another is compared on that role alone.
    """

    def __init__(self, extended: dict[Spans, Span] | None, nested_role: str | None) -> None:
        self._extended = extended
        self._nested_role = nested_role
        self._known: dict[tuple[Node, Node], bool] = {}

    def matches(self, answer: Node, gold: Node) -> bool:
        return self._same_mention(answer, gold) and self._same_slots(answer.slots, gold.slots)

    def _same_mention(self, answer: Node, gold: Node) -> bool:
        if answer.type != gold.type:
            return False
        if self._extended is None or not (answer.spans and gold.spans):
            return answer.spans == gold.spans
        start, end = self._extended[gold.spans]
        return start <= answer.spans[0][0] <= end and all(
            start <= left and right <= end for left, right in answer.spans
        )

    def _same_slots(self, answer: Sequence[Slot], gold: Sequence[Slot]) -> bool:
        return len(answer) == len(gold) and _can_pair(answer, gold, self._same_slot)

    def _same_slot(self, answer: Slot, gold: Slot) -> bool:
        return (
            answer[0] == gold[0]
            and self._same_filler(answer[1], gold[1])
            and self._same_slots(answer[2], gold[2])
        )

    def _same_filler(self, answer: Filler, gold: Filler) -> bool:
        if isinstance(answer, str) or isinstance(gold, str):
            return answer == gold
        if not self._same_mention(answer, gold):
            return False
        if (answer, gold) not in self._known:
            self._known[answer, gold] = self._same_slots(self._nested(answer), self._nested(gold))
        return self._known[answer, gold]

    def _nested(self, node: Node) -> Sequence[Slot]:
        if self._nested_role is None:
            return node.slots
        return [(role, filler, ()) for role, filler, _ in node.slots if role == self._nested_role]


def _can_pair(
    answer: Sequence[Slot], gold: Sequence[Slot], same: Callable[[Slot, Slot], bool]
) -> bool:
    """Whether each answer slot can have a gold slot to itself.

    Approximate matching is not transitive, so an earlier choice may have to give way.
    """
    if len(answer) < 2:
        return all(map(same, answer, gold))
    partners: dict[int, Slot] = {}

    def place(slot: Slot, tried: set[int]) -> bool:
        for i, candidate in enumerate(gold):
            if i not in tried and same(slot, candidate):
                tried.add(i)
                if i not in partners or place(partners[i], tried):
                    partners[i] = slot
                    return True
        return False

    return all(place(slot, set()) for slot in answer)
