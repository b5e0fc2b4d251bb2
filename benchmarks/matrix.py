"""Wall time and peak memory of every command and its API call, at four sizes, as Markdown.

python benchmarks/matrix.py DATA [SIZES [ROW...]]

Prediction reads abstracts that the shipped model has not seen. The commands that need gold read
the `ge09` devel set, repeated. SIZES is digits from 1234, and a ROW is text that the chosen rows
contain.
"""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from formats import write_input
from measuring import NEUEVENT, raw, repeated, timed, unseen_abstracts

import neuevent
from neuevent import Document, read_documents, write_documents
from neuevent.formats import INPUT_FORMATS, OUTPUT_FORMATS
from neuevent.scoring import compare
from neuevent.viewer import render

SIZES = ["One sentence", "One paper", "1,000 abstracts", "10,000 abstracts"]
PAPER_ABSTRACTS = 30  # as long as a paper
Row = tuple[str, list[object], Callable[[], object]]


def sized(documents: list[Document], size: str) -> list[Document]:
    if size == SIZES[0]:
        text = documents[0].text.split("\n")[0]
        entities = tuple(e for e in documents[0].entities if e.end <= len(text))
        events = tuple(e for e in documents[0].events if e.trigger.end <= len(text))
        return [
            replace(
                documents[0],
                text=text,
                entities=entities,
                events=events,
                equivalences=(),
                sections=(),
            )
        ]
    return repeated(
        documents, dict(zip(SIZES[1:], [PAPER_ABSTRACTS, 1000, 10_000], strict=True))[size]
    )


def rows(
    unseen: list[Document], gold: list[Document], model: neuevent.Model, folder: Path
) -> Iterator[Row]:
    def predict(source: Path, format: str) -> tuple[list[object], Callable[[], object]]:
        out = folder / f"{source.name}-to-{format}"
        command = ["predict", source, "-o", out, "--format", format]
        return command, lambda: write_documents(
            model.pipe(read_documents(source, answers=False)), out, format, overwrite=True
        )

    write_documents(raw(unseen), texts := folder / "raw.jsonl")
    for format in INPUT_FORMATS:
        yield (
            f"predict from {format}",
            *predict(write_input(unseen, format, folder / format), "jsonl"),
        )
    for format in OUTPUT_FORMATS:
        yield f"predict raw to {format}", *predict(texts, format)

    write_documents(gold, truth := folder / "gold.jsonl")
    write_documents(
        [replace(d, events=d.events[:-1]) for d in gold], answers := folder / "answers.jsonl"
    )

    def scores(path: Path) -> neuevent.scoring.Scores:
        return neuevent.evaluate(list(read_documents(truth)), read_documents(path))

    yield "evaluate", ["evaluate", truth, answers], lambda: scores(answers)
    yield (
        "compare",
        ["compare", truth, answers, truth],
        lambda: compare(scores(answers), scores(truth)),
    )
    yield (
        "deproject",
        ["deproject", truth, "-o", folder / "d.jsonl"],
        lambda: list(model.deproject(read_documents(truth))),
    )
    yield (
        "convert",
        ["convert", truth, "-o", folder / "c"],
        lambda: write_documents(read_documents(truth), folder / "c2"),
    )
    yield (
        "view",
        ["view", truth, "-o", folder / "v.html"],
        lambda: render(list(read_documents(truth))),
    )


def main(data: str, sizes: str = "1234", *wanted: str) -> None:
    unseen, gold = unseen_abstracts(Path(data)), list(read_documents(f"{data}/corpora/ge09/devel"))
    model, table = neuevent.load(), dict[str, list[str]]()
    chosen = [SIZES[int(digit) - 1] for digit in sizes]
    for size in chosen:
        with TemporaryDirectory() as folder:
            for name, command, call in rows(
                sized(unseen, size), sized(gold, size), model, Path(folder)
            ):
                if not wanted or any(word in name for word in wanted):
                    cost, start = timed(NEUEVENT, *command), time.perf_counter()
                    call()
                    table.setdefault(name, []).append(
                        f"{cost}; API {time.perf_counter() - start:.2f} s"
                    )
                    print(size, name, table[name][-1], file=sys.stderr)
    print("| |", " | ".join(chosen), "|\n" + "|---" * (len(chosen) + 1) + "|")
    for name, cells in table.items():
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
