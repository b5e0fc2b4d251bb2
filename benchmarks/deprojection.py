"""Table 1 of Heimonen et al. (2010) for every deprojector, as Markdown.

python benchmarks/deprojection.py CORPORA

CORPORA holds `ge09` (train, devel) and `bioinfer` (train, devel, test).
"""

import logging
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat

import torch

from neuevent.annotation.document import Argument, Document, Entity, Event, Trigger
from neuevent.deprojection.grouping import Grouping
from neuevent.formats import read_documents
from neuevent.model.config import load_config
from neuevent.model.corpus import read_corpus
from neuevent.model.model import Model
from neuevent.model.search import search
from neuevent.model.training import fit_stages
from neuevent.scoring import Scorer, Scores, compare
from neuevent.storage import SHIPPED
from neuevent.syntax.analyser import Analyser

METHODS = ["baseline", "rules", "grouping", "combinations"]
SPLITS = {"bioinfer": "test", "ge09": "devel"}
GRAPHS = {"gold": Model.deproject, "predicted": Model.pipe}
# Total and symmetric F on gold graphs, then on predicted graphs.
PAPER = {
    "bioinfer": {
        "baseline": (88.26, 63.62, 29.38, 18.64),
        "rules": (89.15, 72.35, 29.14, 20.37),
        "grouping": (92.42, 78.79, 30.79, 24.47),
    },
    "ge09": {
        "baseline": (92.52, 64.15, 43.70, 21.05),
        "rules": (94.51, 83.37, 45.13, 35.21),
        "grouping": (95.08, 84.32, 45.32, 36.63),
    },
}
ARGUMENTS = 50
RUNS = 5

Results = dict[tuple[str, str], Scores]  # by method and kind of graph


def trained(corpus: Path) -> dict[str, Model]:
    """A model for each method. They share one extractor, tuned with the rules as its config has."""
    train, devel = read_corpus([corpus], "utf-8")
    config = load_config("pipeline")
    linear = load_config("linear")
    for stage in ("combination", "certain_combination"):
        config = config.changed({f"stages.{stage}": linear.hinge(stage).model_dump()})
    learning = config.changed({"deprojector": "combinations"})
    model, trainer = fit_stages(learning, Analyser.read(SHIPPED), train, torch.device("cpu"))
    Grouping().deproject(trainer, trainer.gold.graph)
    config = search(config, trainer, model.judge(devel, {}), devel)
    return {name: replace(model, config=config.changed({"deprojector": name})) for name in METHODS}


def print_table(title: str, header: list[str], rows: list[list[str]]) -> None:
    print(f"{title}\n")
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    print(*(f"| {' | '.join(row)} |" for row in rows), "", sep="\n", flush=True)


def print_scores(corpus: str, results: Results) -> None:
    rows = []
    for method in METHODS:
        scores = [results[method, graph] for graph in GRAPHS]
        cells = [f"{part.total.f:.2f}" for one in scores for part in (one, one.symmetric)]
        if theirs := PAPER[corpus].get(method):
            cells = [f"{cell} ({f:.2f})" for cell, f in zip(cells, theirs, strict=True)]
        rows.append([f"`{method}`", *cells])
    columns = [f"{g.capitalize()}, {part}" for g in GRAPHS for part in ("total", "symmetric")]
    title = f"`{corpus}` {SPLITS[corpus]}, deep F, with the paper's in brackets:"
    print_table(title, ["Method", *columns], rows)


def print_significance(results: Results) -> None:
    def cell(method: str, rival: str, graph: str) -> str:
        outcome = compare(results[rival, graph], results[method, graph], resamples=1)
        return f"{outcome.difference:+.2f}, p = {outcome.p:.2g}"

    rivals = [(rival, graph) for graph in GRAPHS for rival in METHODS[:2]]
    print_table(
        "The gain in total F, and the p of the Wilcoxon signed-rank test by document:",
        ["Method", *(f"{graph.capitalize()}, over `{rival}`" for rival, graph in rivals)],
        [[f"`{method}`", *(cell(method, *rival) for rival in rivals)] for method in METHODS[2:]],
    )


def crowded() -> Document:
    """Two lists of proteins that bind each other."""
    names = [f"ABC{number:02}" for number in range(ARGUMENTS)]
    text = f"{', '.join(names[::2])} bind {', '.join(names[1::2])}."

    def spans(word: str) -> tuple[tuple[int, int]]:
        return ((text.index(word), text.index(word) + len(word)),)

    entities = tuple(Entity(f"T{n}", "Protein", spans(name), name) for n, name in enumerate(names))
    themes = tuple(Argument("Theme", entity, n) for n, entity in enumerate(entities, 1))
    trigger = Trigger(f"T{ARGUMENTS}", "Binding", spans("bind"), "bind")
    return Document("crowded", text, entities, (Event("E1", trigger, themes),))


def print_task_1_and_time(models: dict[str, Model], gold: list[Document]) -> None:
    def rebuild(model: Model) -> None:
        next(model.deproject([crowded()]))

    logging.getLogger("neuevent.deprojection").setLevel(logging.ERROR)  # the bound is meant to cut
    rows = []
    for method, model in models.items():
        f = Scorer(gold).score(model.deproject(gold)).total.f
        seconds = median(repeat(partial(rebuild, model), number=1, repeat=RUNS))
        rows.append([f"`{method}`", f"{f:.2f}", f"{1000 * seconds:.0f} ms"])
    header = ["Method", "Task 1 F, gold graphs", f"A trigger with {ARGUMENTS} arguments"]
    print_table(f"The time includes parsing, and is the median of {RUNS} runs:", header, rows)


def main(corpora: str) -> None:
    for corpus, split in SPLITS.items():
        models = trained(Path(corpora, corpus))
        gold = list(read_documents(Path(corpora, corpus, split)))
        scorer = Scorer(gold, matching="deep")
        results = {
            (method, graph): scorer.score(answers(model, gold))
            for method, model in models.items()
            for graph, answers in GRAPHS.items()
        }
        print_scores(corpus, results)
        print_significance(results)
        if corpus == "ge09":
            print_task_1_and_time(models, gold)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
