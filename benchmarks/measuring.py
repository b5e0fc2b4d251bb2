"""What the benchmarks share: unseen text, timed commands, and the BERT pass that sets the scale."""

import os
import subprocess
import sys
import time
from dataclasses import replace
from itertools import chain, cycle, islice
from pathlib import Path
from typing import NamedTuple

from neuevent import Document, read_documents
from neuevent.syntax.sentences import sentence_spans

NEUEVENT = str(Path(sys.executable).with_name("neuevent"))
_BERT = "google-bert/bert-base-uncased"


class Cost(NamedTuple):
    seconds: float
    megabytes: int  # the peak of the largest process

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes} MB"


def timed(*command: object) -> Cost:
    # A child's peak starts from its parent's size, so a small process in between starts it.
    wrapper = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - start, resource.getrusage(-1).ru_maxrss >> 10)"
    )
    arguments = [sys.executable, "-c", wrapper, *map(str, command)]
    result = subprocess.run(arguments, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    seconds, megabytes = result.stdout.split()
    return Cost(float(seconds), int(megabytes))


def unseen_abstracts(data: Path) -> list[Document]:
    """Gene-rich abstracts, with their genes marked, that no part of the shipped model has seen."""
    sources = [data / "corpora/ge09/test", data / "corpora/epi/devel", data / "corpora/cg/devel"]
    sources += sorted(data.glob("entities/*-test.pubtator.gz"))
    return list({d.text: d for d in read_documents(sources, answers=False)}.values())


def repeated(documents: list[Document], count: int) -> list[Document]:
    return [replace(d, id=str(n)) for n, d in enumerate(islice(cycle(documents), count), 1)]


def raw(documents: list[Document]) -> list[Document]:
    return [Document(document.id, document.text) for document in documents]


def words(documents: list[Document]) -> int:
    return sum(len(document.text.split()) for document in documents)


def sentences(documents: list[Document]) -> list[str]:
    return list(chain(*([d.text[a:b] for a, b in sentence_spans(d)] for d in documents)))


def bert_words_per_second(documents: list[Document], threads: int = 0) -> float:
    """One fp32 forward pass, by default on all cores, over sampled sentences sorted by length."""
    import torch
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()
    torch.set_num_threads(threads or len(os.sched_getaffinity(0)))
    tokenizer, model = AutoTokenizer.from_pretrained(_BERT), AutoModel.from_pretrained(_BERT)
    texts = sentences(documents)
    texts = sorted(texts[:: max(1, len(texts) // 400)], key=lambda t: len(tokenizer.tokenize(t)))
    batches = [
        tokenizer(texts[at : at + 16], padding=True, truncation=True, return_tensors="pt")
        for at in range(0, len(texts), 16)
    ]
    with torch.inference_mode():
        model(**batches[0])
        start = time.perf_counter()
        for batch in batches:
            model(**batch).last_hidden_state.sum().item()
    return sum(len(text.split()) for text in texts) / (time.perf_counter() - start)
