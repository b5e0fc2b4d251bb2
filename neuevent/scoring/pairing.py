"""Finding each gold document's answers."""

import logging
from collections.abc import Iterable, Sequence

from neuevent.annotation.document import Document
from neuevent.errors import NeueventError

logger = logging.getLogger(__name__)


def by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    found: dict[str, Document] = {}
    for document in documents:
        if document.id in found:
            raise NeueventError(f"two {side} documents have the id {document.id!r}")
        found[document.id] = document
    return found


def check_same_text(gold: Document, answer: Document) -> None:
    if answer.text.rstrip() != gold.text.rstrip():
        raise NeueventError(
            f"document {gold.id!r} has one text in the gold and another in the answers, so their "
            "offsets cannot be compared. Predict from the gold's own files."
        )


def answers_for(gold: Iterable[Document], answers: Iterable[Document]) -> list[Document]:
    """One answer document for each gold document, in order. A missing one is empty."""
    unclaimed = by_id(answers, "answer")
    expected = by_id(gold, "gold")
    missing = [name for name in expected if name not in unclaimed]
    if missing:
        logger.warning("gold documents without answers count as empty: %s", _listed(missing))
    paired = [unclaimed.pop(name, Document(name, d.text)) for name, d in expected.items()]
    if unclaimed:
        logger.warning("answers without a gold document are left out: %s", _listed([*unclaimed]))
    for gold_document, answer in zip(expected.values(), paired, strict=True):
        check_same_text(gold_document, answer)
    return paired


def _listed(names: Sequence[str], shown: int = 3) -> str:
    rest = f" and {len(names) - shown} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + rest
