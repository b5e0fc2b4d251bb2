"""The tables of docs/results.md and docs/model-card.md, as Markdown.

python benchmarks/accuracy.py DATA MODELS TABLE...

DATA holds corpora/. Trained models are kept in the folder MODELS, and reused. A TABLE is one of
paper, linear, ablation, curve, encoders, shipped and plot.
"""

import json
import sys
import time
from functools import cache
from pathlib import Path

from measuring import NEUEVENT, Cost, bert_words_per_second, raw, timed, unseen_abstracts, words

import neuevent
from neuevent.scoring import (
    Scorer,
    compare,
    evaluate_entities,
    expected_calibration_error,
    judged_confidences,
)

DATA, MODELS = map(Path, sys.argv[1:3])


@cache
def devel(corpus: str) -> list[neuevent.Document]:
    return list(neuevent.read_documents(DATA / "corpora" / corpus / "devel"))


def trained(config: str, corpus: str | Path, *overrides: str) -> tuple[neuevent.Model, Cost]:
    folder = MODELS / " ".join([config, Path(corpus).name, *overrides]).replace("/", "-")
    record = folder.with_name(folder.name + ".cost")
    if not record.exists():
        data = DATA / "corpora" / corpus
        cost = timed(
            NEUEVENT, "train", config, "--data", data, "-o", folder, "--resume", *overrides
        )
        record.write_text(json.dumps(cost))
    return neuevent.load(folder), Cost(*json.loads(record.read_text()))


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{c:.2f}" if isinstance(c, float) else str(c) for c in cells),
        "|",
        flush=True,
    )


def figures(counts: neuevent.scoring.Counts) -> tuple[float, ...]:
    return counts.recall, counts.precision, counts.f


def system(config: str, corpus: str, *overrides: str) -> None:
    model, cost = trained(config, corpus, *overrides)
    tasks = (
        model.scores[t]["total"]["f"] if t in model.scores else "" for t in ("1", "2", "3", "full")
    )
    row(
        f"`{' '.join([config, *overrides])}`",
        f"`{corpus}`",
        *tasks,
        f"{cost.seconds:.0f} s",
        f"{cost.megabytes / 1024:.1f} GB",
    )


def paper() -> None:
    """Tables 1 to 3 of Björne et al. (2009)."""
    model, gold = trained("pipeline", "ge09")[0], devel("ge09")
    answers = list(model.pipe(gold))
    for name, counts in neuevent.evaluate(gold, answers).types.items():
        row(name, counts.gold, *figures(counts))
    for matching in ("strict", "approximate-span", "approximate-recursive"):
        row(matching, *figures(neuevent.evaluate(gold, answers, 1, matching).total))
    row(
        "gold triggers",
        *figures(neuevent.evaluate(gold, model.pipe(gold, given_triggers=True)).total),
    )
    row("gold graph", *figures(neuevent.evaluate(gold, model.deproject(gold)).total))


def linear() -> None:
    for config, corpora in {
        "pipeline": "ge09 ge11",
        "pairwise": "ge11",
        "linear": "ge09 ge11 ge13 cg epi bioinfer",
    }.items():
        for corpus in corpora.split():
            system(config, corpus)


def encoders() -> None:
    for corpus in ("ge11", "cg"):
        system("compact", corpus)


def ablation() -> None:
    gold = devel("ge11")
    whole = neuevent.evaluate(gold, trained("linear", "ge11")[0].pipe(gold))
    for overrides in [
        ["seed=1"],
        ["classifier.loss=multiclass"],
        ["extractor.near_miss=1"],
        ["deprojector=rules", "extractor.beta=[0.6,0.7,0.8,0.9]"],
        ["extractor.name=pairwise", "extractor.near_miss=0.02"],
    ]:
        scores = neuevent.evaluate(gold, trained("linear", "ge11", *overrides)[0].pipe(gold))
        outcome = compare(whole, scores)
        row(
            f"`{' '.join(overrides)}`",
            scores.total.f,
            "{:+.2f} ({:+.2f} to {:+.2f})".format(outcome.difference, *outcome.interval),
        )


def curve() -> None:
    for corpus, sizes in {"ge09": (25, 50, 100, 200, 400), "cg": (25, 50, 100)}.items():
        documents = list(neuevent.read_documents(DATA / "corpora" / corpus / "train"))
        for size in sizes:
            part, folder = documents[:: len(documents) // size][:size], MODELS / f"{corpus}-{size}"
            neuevent.write_documents(part, folder, overwrite=True)
            answers = trained("linear", folder.absolute())[0].pipe(devel(corpus))
            events = sum(len(document.events) for document in part)
            row(f"`{corpus}`", size, events, neuevent.evaluate(devel(corpus), answers).total.f)


def shipped() -> None:
    model, gold = neuevent.load(), devel("ge11")
    answers, from_raw = list(model.pipe(gold)), list(model.pipe(raw(gold)))
    for task in "123":
        row(f"Task {task}", *figures(neuevent.evaluate(gold, answers, task).total))
    for name, prefix in {"Abstracts": "PMID", "Full papers": "PMC"}.items():
        part = ([d for d in documents if d.id.startswith(prefix)] for documents in (gold, answers))
        row(name, *figures(neuevent.evaluate(*part).total))
    row("From raw text", *figures(neuevent.evaluate(gold, from_raw).total))
    row("Protein mentions", *figures(evaluate_entities(gold, from_raw).total))
    for name, counts in neuevent.evaluate(gold, answers).types.items():
        row(name, *figures(counts))
    for name, found in {"given": answers, "found": from_raw}.items():
        error = expected_calibration_error(judged_confidences(Scorer(gold), found))
        print(f"Expected calibration error, entities {name}: {error:.3f}")


def plot() -> None:
    """Writes docs/accuracy-speed.svg. It needs matplotlib, and adds any model MODELS/NAME.extra."""
    from matplotlib import pyplot

    models = {
        name: trained(name, "ge11")[0] for name in ("pipeline", "pairwise", "linear", "compact")
    }
    models |= {path.stem: neuevent.load(path) for path in MODELS.glob("*.extra")}
    texts = raw(unseen_abstracts(DATA)[::20])
    bert = bert_words_per_second(texts, threads=1)
    figure, axes = pyplot.subplots(figsize=(6.4, 3.8), layout="constrained")
    for name, model in models.items():
        f = neuevent.evaluate(devel("ge11"), model.pipe(devel("ge11"))).total.f
        start = time.perf_counter()
        list(model.pipe(texts))
        ratio = words(texts) / (time.perf_counter() - start) / bert
        row(name, f, f"{ratio:.0f}")
        axes.scatter(ratio, f, color="#1f5fa8")
        axes.annotate(name, (ratio, f), (-6, 4), textcoords="offset points", ha="right")
    axes.set(
        xscale="log",
        xlim=(0.3, 150),
        xlabel="Speed from raw text on one core, in BERT-base passes",
        ylabel="F on ge11 devel",
    )
    axes.grid(alpha=0.3)
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": ""})
    figure.savefig(Path(__file__).parents[1] / "docs/accuracy-speed.svg", metadata={"Date": None})


if __name__ == "__main__":
    MODELS.mkdir(exist_ok=True, parents=True)
    tables = {t.__name__: t for t in (paper, linear, ablation, curve, encoders, shipped, plot)}
    for table in sys.argv[3:]:
        tables[table]()
