"""Nested events resolved to signed relations between entities.

"A blocks the induction of B expression" is three events and one interaction: A inhibits the
expression of B. Signs multiply along the way, and 0 means that the text does not give one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from neuevent.annotation.conventions import Conventions, default_conventions
from neuevent.annotation.document import Document, Entity, Event
from neuevent.annotation.stance import Stance, stances

VERBS = {1: "promotes", -1: "inhibits", 0: "regulates"}


@dataclass(frozen=True, slots=True)
class Interaction:
    """`source` promotes, inhibits or regulates a `process` of `target`, as `event` states.

    With no process it acts on the target itself. `sign` bears on the process and `effect` on the
    target, so promoting degradation has sign 1 and effect -1.
    """

    source: Entity
    target: Entity
    process: Event | None
    sign: int
    effect: int
    event: Event
    speculated: bool

    @property
    def predicate(self) -> str:
        return VERBS[self.sign] + (f" {self.process.type} of" if self.process else "")

    def __str__(self) -> str:
        return f"{self.source} {self.predicate} {self.target}"


class Claim(NamedTuple):
    """An event that the text asserts or puts forward as possible."""

    event: Event
    speculated: bool


class Outcome(NamedTuple):
    """What more of an event or entity means for an entity at the end of its chain of themes."""

    entity: Entity
    process: Event | None
    sign: int


def claims(document: Document) -> list[Claim]:
    """The events that no negation touches."""
    stance = stances(document)
    return [
        Claim(event, stance[event.id] is Stance.SPECULATED)
        for event in document.events
        if stance[event.id] >= Stance.SPECULATED
    ]


def bound_entities(event: Event) -> list[Entity]:
    """The entities that a binding joins. Empty for other events, and if no partner is named."""
    conventions = default_conventions()
    themes = [t for t in event.targets(conventions.theme_role) if isinstance(t, Entity)]
    return themes if event.type in conventions.binding_types and len(themes) > 1 else []


def interactions(document: Document) -> Iterator[Interaction]:
    """One interaction for each cause and outcome of each claim."""
    conventions = default_conventions()
    outcomes: dict[str, list[Outcome]] = {}

    def outcomes_of(target: Entity | Event) -> list[Outcome]:
        return outcomes[target.id] if isinstance(target, Event) else [Outcome(target, None, 1)]

    for event in document.events:
        themes = event.targets(conventions.theme_role)
        sign = conventions.regulation_signs.get(event.type)
        found = {}
        for outcome in (outcome for theme in themes for outcome in outcomes_of(theme)):
            if sign is not None:
                outcome = outcome._replace(sign=sign * outcome.sign)
            elif outcome.process is None:
                # What a process does to a regulation inside it is not known.
                outcome = Outcome(outcome.entity, event, int(outcome.entity in themes))
            else:
                outcome = outcome._replace(sign=0)
            found[outcome.entity.id, id(outcome.process), outcome.sign] = outcome
        outcomes[event.id] = [*found.values()]

    for event, speculated in claims(document):
        causes = [o for cause in event.targets(conventions.cause_role) for o in outcomes_of(cause)]
        for cause in causes:
            # "Loss of A raises B" says that A lowers B.
            source_sign = _effect(cause, conventions)
            for entity, process, sign in outcomes[event.id]:
                signed = Outcome(entity, process, source_sign * sign)
                effect = _effect(signed, conventions)
                yield Interaction(
                    cause.entity, entity, process, signed.sign, effect, event, speculated
                )


def _effect(outcome: Outcome, conventions: Conventions) -> int:
    """Phosphorylation, binding and the like may switch a protein on or off, so they give 0."""
    if outcome.process is None:
        return outcome.sign
    return outcome.sign * conventions.amount_signs.get(outcome.process.type, 0)
