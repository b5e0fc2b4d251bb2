"""The headline speeds of the shipped model, as ratios to a BERT-base forward pass in the same run.

python benchmarks/speed.py DATA [--headline]

DATA holds corpora/ and entities/. It needs the transformers and dask extras.
"""

import cProfile
import os
import pstats
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import (
    NEUEVENT,
    bert_words_per_second,
    raw,
    repeated,
    sentences,
    timed,
    unseen_abstracts,
    words,
)

import neuevent

SENTENCE = "IL-4 inhibits the binding of TRAF2 to CD40."
# By the function whose cumulative time it is. The encoder runs within the stages that ask for it.
STAGES = {
    "sentences and tokens": "segment",
    "tags, parse and proteins": "analyse",
    "extraction": "extract",
    "deprojection": "deproject",
    "sites and modifiers": "add_details",
    "building events": "annotated",
    "(the encoder and its heads, within these)": "encoder_scores",
}


def stage_shares(model: neuevent.Model, documents: list[neuevent.Document]) -> str:
    profile = cProfile.Profile(builtins=False)
    profile.runcall(lambda: list(model.pipe(documents)))
    times: dict[str, float] = {}
    for (_, _, name), (*_, cumulative, _) in pstats.Stats(profile).stats.items():
        times[name] = max(times.get(name, 0), cumulative)
    return ", ".join(f"{k} {times.get(v, 0) / times['pipe']:.0%}" for k, v in STAGES.items())


def latency(model: neuevent.Model, texts: list[str]) -> float:
    def once(text: str) -> float:
        start = time.perf_counter()
        model(text)
        return time.perf_counter() - start

    return 1000 * statistics.median(map(once, texts))


def main(data: Path, headline: bool, scratch: Path) -> None:
    distinct = unseen_abstracts(data)
    marked, cores = repeated(distinct, 1500), len(os.sched_getaffinity(0))
    for name, documents in {
        "raw": raw(marked),
        "marked": marked,
        "large": raw(repeated(distinct, 4500)),
    }.items():
        neuevent.write_documents(documents, scratch / f"{name}.jsonl")

    def predict(name: str, *options: object, runs: int = 3):
        command = [NEUEVENT, "predict", scratch / f"{name}.jsonl", "-o", scratch / "out.jsonl"]
        costs = [timed(*command, "--overwrite", "--device", "cpu", *options) for _ in range(runs)]
        return sorted(costs)[runs // 2]

    size = f"{words(marked):,} words, {len(sentences(marked)):,} sentences"
    print(f"1,500 abstracts ({len(distinct)} distinct): {size}; {cores} cores")
    costs = {name: predict(name) for name in ("raw", "marked")}
    bert = bert_words_per_second(marked)
    print(f"BERT-base forward pass: {bert:.0f} words/s")
    for name, cost in costs.items():
        rate = words(marked) / cost.seconds
        print(f"predict, {name}: {cost}, {rate:,.0f} words/s, {rate / bert:.1f} x BERT")
    if headline:
        return

    def median(*command: object) -> float:
        return statistics.median(timed(*command).seconds for _ in range(5))

    shell = median(NEUEVENT, "predict", "--text", SENTENCE)
    floor = median(sys.executable, "-c", "import torch")
    print(f"One sentence from the shell: {shell:.2f} s; import torch: {floor:.2f} s")

    one, every = predict("large", "--jobs", 1, runs=1), predict("large", runs=1)
    print(
        f"4,500 abstracts: one job {one}; {cores} jobs {every}; {one.seconds / every.seconds:.2f} x"
    )
    from distributed import LocalCluster

    with LocalCluster(
        cores, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        on_dask = predict("large", "--scheduler", cluster.scheduler_address, runs=1)
    print(f"Dask: {on_dask.seconds:.2f} s, {on_dask.seconds / every.seconds - 1:+.0%}")

    import torch

    loaded = neuevent.load(device="cpu")
    for name, texts in {"the example": [SENTENCE] * 50, "unseen": sentences(marked[::50])}.items():
        print(f"One sentence, model loaded, {name}: median {latency(loaded, texts):.1f} ms")
    torch.set_num_threads(1)
    print("Shares of one core:", stage_shares(loaded, raw(marked[::2])))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), "--headline" in sys.argv, Path(folder))
