"""How long `neuevent evaluate` takes from start-up, and one more score with the gold prepared.

python benchmarks/scoring.py GOLD ANSWERS
"""

import subprocess
import sys
from pathlib import Path
from statistics import median
from timeit import repeat

from neuevent.formats import read_documents
from neuevent.formats.standoff import read_answers
from neuevent.scoring import Scorer

RUNS = 5


def main(gold_path: str, answers_path: str) -> None:
    command = [str(Path(sys.executable).with_name("neuevent")), "evaluate", gold_path, answers_path]
    gold = list(read_documents(gold_path))
    scorer, answers = Scorer(gold), list(read_answers(answers_path, gold).values())
    for name, work in {
        "neuevent evaluate": lambda: subprocess.run(command, check=True, capture_output=True),
        "Scorer.score": lambda: scorer.score(answers).total,
    }.items():
        print(f"{name}: {median(repeat(work, number=1, repeat=RUNS)):.3f} s, median of {RUNS}")


if __name__ == "__main__":
    main(*sys.argv[1:])
