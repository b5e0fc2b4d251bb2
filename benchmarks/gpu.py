"""Fitting, training and prediction on a GPU, each against the CPU of the same machine.

python benchmarks/gpu.py [DATA]

With DATA, which holds corpora/, it reads `ge11`. Without, it reads the tests' generated corpus.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from measuring import NEUEVENT, raw, repeated, sentences, timed  # noqa: E402

import neuevent  # noqa: E402
from tests.corpus import write_corpus  # noqa: E402


def main(scratch: Path) -> None:
    corpus = Path(sys.argv[1], "corpora/ge11") if sys.argv[1:] else write_corpus(scratch / "corpus")
    print(torch.cuda.get_device_name(), corpus)
    for config, devices in {"linear": "cpu cuda", "compact": "cuda", "transformer": "cuda"}.items():
        for device in devices.split():
            start = time.perf_counter()
            f = neuevent.train(config, corpus, device=device).scores["1"]["total"]["f"]
            print(f"train {config} on {device}: {time.perf_counter() - start:.0f} s, F {f:.2f}")
    documents = raw(repeated(list(neuevent.read_documents(corpus / "devel")), 20_000))
    neuevent.write_documents(documents, texts := scratch / "texts.jsonl")
    for device in ("cpu", "cuda"):
        cost = timed(
            NEUEVENT, "predict", texts, "-o", scratch / f"{device}.jsonl", "--device", device
        )
        print(f"predict on {device}: {len(sentences(documents)) / cost.seconds:,.0f} sentences/s")


if __name__ == "__main__":
    if not torch.cuda.is_available():
        print("Skipped: needs a CUDA device")
    else:
        with TemporaryDirectory() as folder:
            main(Path(folder))
