"""How long a page of 1,000 documents takes to write, to open and to filter.

python benchmarks/viewer.py CORPUS
"""

import shutil
import sys
import tempfile
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from neuevent.formats import read_documents
from neuevent.syntax.sentences import sentence_spans
from neuevent.viewer import render

DOCUMENTS, RUNS = 1000, 5


def main(corpus: str) -> None:
    repeated = islice(cycle(read_documents(corpus)), DOCUMENTS)
    documents = [replace(document, id=str(i)) for i, document in enumerate(repeated)]
    start = perf_counter()
    html = render(documents, split=sentence_spans)
    events = sum(len(document.events) for document in documents)
    print(f"{events} events, {len(html) / 1e6:.1f} MB, written in {perf_counter() - start:.2f} s")

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        file = Path(folder, "page.html")
        file.write_text(html, "utf-8")
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        opening, filtering = [], []
        for _ in range(RUNS):
            page = browser.new_page(offline=True)
            start = perf_counter()
            page.goto(file.as_uri())
            page.wait_for_function("document.querySelector('.arc')")
            opening.append(perf_counter() - start)
            start = perf_counter()
            page.fill("[name=protein]", "il")
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            filtering.append(perf_counter() - start)
            page.close()
    print(
        f"median of {RUNS}: opens in {median(opening):.2f} s, filters in {median(filtering):.2f} s"
    )


if __name__ == "__main__":
    main(sys.argv[1])
