"""Speed and peak memory of each reader and writer, on some documents and on ten times as many.

python benchmarks/formats.py CORPUS [DOCUMENTS]

CORPUS is annotated, and is repeated under new ids as often as needed. Each figure comes from a
fresh process. Time is CPU time, without imports, and memory is the process's peak on Linux.
"""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from neuevent.annotation.document import Document, Entity
from neuevent.formats import INPUT_FORMATS, OUTPUT_FORMATS, read_documents, write_documents
from neuevent.formats.registry import load
from neuevent.syntax.sentences import sentence_spans


def given(document: Document) -> list[Entity]:
    return [entity for entity in document.entities if entity.given]


def pubtator(document: Document) -> str:
    id, text = document.id, document.text.replace("\n", " ")
    mentions = (f"{id}\t{e.start}\t{e.end}\t{e.text}\tGene\t1\n" for e in given(document))
    return f"{id}|t|{text}\n{''.join(mentions)}\n"


def bioc_json(document: Document) -> str:
    annotations = [
        {
            "infons": {"type": "Gene", "identifier": "1"},
            "text": entity.text,
            "locations": [{"offset": entity.start, "length": entity.end - entity.start}],
        }
        for entity in given(document)
    ]
    passage = {"offset": 0, "text": document.text, "annotations": annotations}
    return json.dumps({"id": document.id, "passages": [passage]})


def bioc_xml(document: Document) -> str:
    annotations = "".join(
        f'<annotation><infon key="type">Gene</infon><infon key="identifier">1</infon>'
        f'<location offset="{e.start}" length="{e.end - e.start}"/>'
        f"<text>{escape(e.text)}</text></annotation>"
        for e in given(document)
    )
    passage = f"<offset>0</offset><text>{escape(document.text)}</text>{annotations}"
    return f"<document><id>{document.id}</id><passage>{passage}</passage></document>"


def pubmed(document: Document) -> str:
    abstract = f"<Abstract><AbstractText>{escape(document.text)}</AbstractText></Abstract>"
    citation = f"<PMID>{document.id}</PMID><Article>{abstract}</Article>"
    return f"<PubmedArticle><MedlineCitation>{citation}</MedlineCitation></PubmedArticle>"


def jats(document: Document) -> str:
    return f"<article><body><p>{escape(document.text)}</p></body></article>"


# The formats that neuevent does not write: a file's opening, records, separator and closing.
READ_ONLY: dict[str, tuple[str, Callable[[Document], str], str, str]] = {
    "pubtator": ("", pubtator, "", ""),
    "bioc-xml": ("<collection>", bioc_xml, "\n", "</collection>"),
    "bioc-json": ('{"PubTator3": [', bioc_json, ",\n", "]}"),
    "pubmed": ("<PubmedArticleSet>", pubmed, "\n", "</PubmedArticleSet>"),
    "jats": ("<pmc-articleset>", jats, "\n", "</pmc-articleset>"),
}


def write_input(documents: Iterable[Document], format: str, path: Path) -> Path:
    """Write the documents, which have numbers as ids, in any input format."""
    if format in READ_ONLY:
        opening, record, separator, closing = READ_ONLY[format]
        path.write_text(opening + separator.join(map(record, documents)) + closing, "utf-8")
    elif format == "text":
        path.mkdir()
        for document in documents:
            (path / f"{document.id}.txt").write_text(document.text, "utf-8")
    else:
        write_documents(documents, path, format)
    return path


def repeated(corpus: str, count: int) -> Iterator[Document]:
    documents = [replace(d, sentences=sentence_spans(d)) for d in read_documents(corpus)]
    numbered = enumerate(islice(cycle(documents), count), 1)
    return (replace(document, id=str(number)) for number, document in numbered)


def cost_since(start: float) -> tuple[float, float]:
    """Seconds and megabytes. `ru_maxrss` would include the peak of the parent process."""
    seconds = time.process_time() - start
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(kilobytes) / 1024


def write(format: str, path: Path, corpus: str, count: int) -> tuple[float, float]:
    documents = repeated(corpus, count)
    load(OUTPUT_FORMATS[format].encoder)
    start = time.process_time()
    write_documents(documents, path, format)
    return cost_since(start)


def read(format: str, path: Path, corpus: str, count: int) -> tuple[float, float]:
    load(INPUT_FORMATS[format].reader)
    start = time.process_time()
    assert sum(1 for _ in read_documents(path, format=format)) == count
    return cost_since(start)


def main(corpus: str, documents: str = "500") -> None:
    counts = [int(documents), 10 * int(documents)]
    print(f"| Work | Format | Seconds, {counts[0]:,} | Seconds, {counts[1]:,} | Growth | MB | MB |")
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:

        def path(format: str, count: int) -> Path:
            return Path(folder, f"{'standoff' if format == 'text' else format}-{count}")

        for format, count in product(READ_ONLY, counts):
            write_input(repeated(corpus, count), format, path(format, count))
        for work, formats in ((write, OUTPUT_FORMATS), (read, INPUT_FORMATS)):
            for format in formats:
                (short, small), (long, large) = (
                    pool.submit(work, format, path(format, count), corpus, count).result()
                    for count in counts
                )
                times = f"{short:.3f} | {long:.2f} | {long / short:.1f}"
                print(f"| {work.__name__} | {format} | {times} | {small:.0f} | {large:.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
