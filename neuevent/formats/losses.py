"""Counting what an output format cannot hold."""

from collections import Counter
from collections.abc import Callable

from neuevent.annotation.document import Document
from neuevent.formats.registry import OUTPUT_FORMATS

# The kinds that `OutputFormat.holds` names: a description, and how many a document has.
_KINDS: dict[str, tuple[str, Callable[[Document], int]]] = {
    "text": ("whole texts", lambda d: 1),
    "entities": ("given entities, as a list", lambda d: sum(e.given for e in d.entities)),
    "answers": (
        "marks that an entity is an answer, not given",
        lambda d: sum(not entity.given for entity in d.entities),
    ),
    "references": ("database ids", lambda d: sum(len(e.references) for e in d.entities)),
    "events": ("events in full, with their nesting", lambda d: len(d.events)),
    "modifiers": ("modifiers", lambda d: sum(len(event.modifiers) for event in d.events)),
    "confidences": ("confidences", lambda d: sum(e.confidence is not None for e in d.events)),
    "equivalences": ("equivalences", lambda d: len(d.equivalences)),
    "relations": ("relations", lambda d: len(d.relations)),
    "roles": (
        "relations' roles other than Arg1 and Arg2",
        lambda d: sum([a.role for a in r.arguments] != ["Arg1", "Arg2"] for r in d.relations),
    ),
    "sections": ("section boundaries and names", lambda d: len(d.sections)),
    "pmids": ("PMIDs", lambda d: d.metadata.get("pmid", d.id) != d.id),
    "metadata": ("metadata other than the PMID", lambda d: len(d.metadata.keys() - {"pmid"})),
    "parses": ("CoNLL-U parses", lambda d: d.parse is not None),
    "unmarked": (
        "documents whose entities are yet to be found (they will read as having none)",
        lambda d: d.needs_entities,
    ),
}


def losses(document: Document, format: str) -> Counter[str]:
    """How many things of each description are lost when `document` is written in `format`."""
    held = OUTPUT_FORMATS[format].holds.split()
    # These two only refine what another kind says, and are moot where that kind is lost whole.
    if "relations" not in held:
        held.append("roles")
    if "entities" not in held:
        held += ["answers", "unmarked"]
    counts = {name: count(document) for kind, (name, count) in _KINDS.items() if kind not in held}
    return +Counter({name: int(number) for name, number in counts.items()})
