"""The training and devel documents of one or more corpus folders."""

import logging
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from neuevent.annotation.document import Document
from neuevent.errors import InputError, NeueventError
from neuevent.formats import read_documents
from neuevent.syntax.tokens import has_tokens

logger = logging.getLogger(__name__)

FEWEST_DOCUMENTS = 5  # with events
FEWEST_EVENTS = 10
_HELD_OUT = 0.15
_DEVEL_NAMES = ("devel", "dev")


def read_corpus(folders: Sequence[Path], encoding: str) -> tuple[list[Document], list[Document]]:
    """A folder holds `train/` and perhaps `devel/`, or else the training documents themselves."""
    train: list[Document] = []
    devel: list[Document] = []
    for folder in folders:
        if not folder.exists():
            raise InputError(folder, "does not exist")
        development = next((folder / n for n in _DEVEL_NAMES if (folder / n).is_dir()), None)
        split = (folder / "train").is_dir()
        if not split and (development or (folder / "test").is_dir()):
            raise InputError(folder, "has a devel or test folder, but none named train")
        train += read_documents(folder / "train" if split else folder, encoding=encoding)
        devel += read_documents(development, encoding=encoding) if development else ()
    # Devel documents with one text but two ids both stay, so that scores match `evaluate`.
    devel = _distinct(devel, lambda document: (document.id, text_key(document)))
    held = {text_key(document) for document in devel}
    train = _distinct(train, text_key)
    if shared := sum(text_key(document) in held for document in train):
        logger.warning("Documents left out of training because devel has them too: %d", shared)
    train = _distinct_ids([d for d in train if text_key(d) not in held] + devel)
    train, devel = train[: len(train) - len(devel)], train[len(train) - len(devel) :]
    _check_size(train, folders)
    if not any(document.events for document in devel):
        train, devel = _hold_out(train)
    _warn_of_unseen_types(train, devel)
    return train, devel


def text_key(document: Document) -> str:
    """What two copies of a document share, however they are wrapped."""
    return " ".join(document.text.split())


def _distinct(documents: Iterable[Document], key: Callable[[Document], Hashable]) -> list[Document]:
    """The first of each key. A text with no annotation file is left out, not taken as eventless."""
    first: dict[Hashable, Document] = {}
    unannotated = 0
    for document in documents:
        if document.needs_entities and not document.events:
            unannotated += 1
        elif has_tokens(document.text):
            first.setdefault(key(document), replace(document, entities_marked=True))
    if unannotated and first:
        logger.warning("Documents left out because they have no annotation: %d", unannotated)
    return list(first.values())


def _distinct_ids(documents: list[Document]) -> list[Document]:
    seen: Counter[str] = Counter()
    for number, document in enumerate(documents):
        seen[document.id] += 1
        if seen[document.id] > 1:
            documents[number] = replace(document, id=f"{document.id} ({seen[document.id]})")
    return documents


def _check_size(train: list[Document], folders: Sequence[Path]) -> None:
    documents = sum(bool(document.events) for document in train)
    events = sum(len(document.events) for document in train)
    if documents < FEWEST_DOCUMENTS or events < FEWEST_EVENTS:
        advice = (
            "Annotate more (a useful model needs some hundreds of events), split long texts into "
            "several documents, or add a similar corpus with another --data"
            if events
            else "Events belong in NAME.a2 or NAME.ann, beside NAME.txt"
        )
        raise NeueventError(
            f"{', '.join(map(str, folders))}: too small to train on, with {events} events in "
            f"{documents} documents; the least is {FEWEST_EVENTS} in {FEWEST_DOCUMENTS}. {advice}"
        )


def _hold_out(documents: list[Document]) -> tuple[list[Document], list[Document]]:
    held: set[str] = set()
    for eventful in (True, False):
        ids = sorted((d.id for d in documents if bool(d.events) == eventful), key=_shuffled)
        held.update(ids[: max(eventful, round(_HELD_OUT * len(ids)))])
    logger.info(
        "There is no devel set with events, so %d of the %d documents are held out as one; "
        "retrain=true trains on them too, after the search",
        len(held),
        len(documents),
    )
    return [d for d in documents if d.id not in held], [d for d in documents if d.id in held]


def _shuffled(name: str) -> int:
    return crc32(name.encode("utf-8", "surrogatepass"))


def _warn_of_unseen_types(train: list[Document], devel: list[Document]) -> None:
    def types(documents: list[Document]) -> set[str]:
        events = [event for document in documents for event in document.events]
        entities = {e.type for document in documents for e in document.entities if e.given}
        modifiers = {modifier.type for event in events for modifier in event.modifiers}
        return entities | modifiers | {event.type for event in events}

    if unseen := sorted(types(devel) - types(train)):
        logger.warning(
            "Only the devel set has %s, so the model cannot learn that. Move some documents that "
            "have it to train, or pass retrain=true",
            ", ".join(unseen),
        )
