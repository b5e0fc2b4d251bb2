"""Rebuilds the shipped model.

python recipes/shipped.py DATA WORK

DATA holds corpora/, treebanks/ and entities/. Each stage writes to the folder WORK and is skipped
once it is done, and an interrupted one goes on from its last epoch. The result is WORK/shipped.
"""

import json
import subprocess
import sys
from pathlib import Path

from unlabelled import collect

NEUEVENT = Path(sys.executable).with_name("neuevent")
CONFIG = Path(__file__).with_suffix(".yaml")

TEACHERS = {
    "roberta": [
        "encoder={name: transformer, model: FacebookAI/roberta-base, epochs: 4, frozen_layers: 4,"
        " learning_rate: 0.0001, batch_tokens: 600}",
        "classifier.encoder_share=[0.15, 0.3, 0.45, 0.6]",
        "stages.combination.encoder_share=[0.15, 0.3, 0.45, 0.6]",
    ],
    "compact": ["encoder={name: compact, dropout: 0.42}", "seed=2"],
}
STUDENT = [
    "encoder={name: compact, epochs: 6, dropout: 0.2, batch_tokens: 1000}",
    "classifier.encoder_share=[0.4, 0.55, 0.7, 0.85]",
    "stages.combination.encoder_share=[0.15, 0.3, 0.5]",
]


def stage(output: Path, *arguments: object) -> None:
    done = output.with_suffix(".done")
    if not done.exists():
        subprocess.run([NEUEVENT, *map(str, arguments), "-o", output, "--resume"], check=True)
        done.touch()


def main(data: Path, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    corpora, treebanks = data / "corpora", data / "treebanks"
    genes = ("biored-traindev", "gnormplus-train", "nlmgene-train")
    stage(
        work / "analyser",
        *("train-analyser", treebanks / "genia-ud-train.conllu.gz"),
        f"--devel={treebanks}/genia-ud-devel.conllu.gz",
        f"--auxiliary-treebank={treebanks}/craft.conllu.gz",
        *(f"--proteins={corpora / name}/train" for name in ("ge09", "ge13", "epi")),
        *(f"--auxiliary-proteins={data}/entities/{name}.pubtator.gz" for name in genes),
        f"--devel-proteins={corpora}/ge11/devel",
    )
    train = ["train", CONFIG, f"--data={corpora}/ge09", f"--data={corpora}/ge13"]
    train.append(f"analyser={json.dumps(str(work / 'analyser'))}")
    for name, overrides in TEACHERS.items():
        stage(work / name, *train, *overrides)
    collect(data, [corpora / "ge09/train", corpora / "ge13/train"], work / "unlabelled.jsonl")
    stage(
        work / "shipped",
        *train,
        *STUDENT,
        f"encoder.teachers={json.dumps([str(work / name) for name in TEACHERS])}",
        f"encoder.unlabelled={json.dumps([str(work / 'unlabelled.jsonl')])}",
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
