"""Collects text for the shipped model's teachers to label, with nothing that is held out."""

import gzip
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from neuevent import Document, read_documents, write_documents
from neuevent.syntax.sentences import sentence_spans

_SHORTEST_TELLING = 40  # letters; shorter sentences recur by chance


def treebank_documents(path: Path) -> Iterator[Document]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for block in file.read().split("# newdoc id = ")[1:]:
            sentences = re.findall(r"^# text = (.*)$", block, re.MULTILINE)
            yield Document(block.split(None, 1)[0], "\n\n".join(sentences))


def keys(document: Document) -> set[str]:
    """What gives a document away: the number in its id, and each of its sentences."""
    letters = (
        re.sub(r"[\W_]", "", document.text[a:b].lower()) for a, b in sentence_spans(document)
    )
    number = re.findall(r"\d{6,}", document.id)
    return {*number, *(text for text in letters if len(text) >= _SHORTEST_TELLING)}


def collect(data: Path, labelled: list[Path], output: Path) -> None:
    held_out = [*data.glob("corpora/*/devel"), *data.glob("corpora/*/test")]
    held_out += data.glob("entities/*-test.pubtator.gz")
    known = set(chain.from_iterable(map(keys, read_documents(held_out + labelled, answers=False))))
    sources = [*data.glob("entities/*-train*.pubtator.gz"), data / "corpora/epi/train"]
    sources.append(data / "corpora/cg/train")
    documents = chain(
        treebank_documents(data / "treebanks/genia-ud-train.conllu.gz"),
        read_documents(sorted(sources), answers=False),
        treebank_documents(data / "treebanks/craft.conllu.gz"),
    )
    kept = []
    for document in documents:
        if known.isdisjoint(found := keys(document)):
            kept.append(Document(document.id, document.text))
            known |= {key for key in found if key.isdecimal()}  # sources share abstracts
    write_documents(kept, output, overwrite=True)
