import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from neuevent.cli import main
from neuevent.formats.jsonl import to_record
from tests.notation import Sketch

TEXT = "TRAF2 binds CD40 and A20."
PROTEINS = "T1\tProtein 0 5\tTRAF2\nT2\tProtein 12 16\tCD40\nT3\tProtein 21 24\tA20\n"
TRIGGER = "T4\tBinding 6 11\tbinds\n"
FIRST = "E1\tBinding:T4 Theme:T1 Theme2:T2\n"
SECOND = "E2\tBinding:T4 Theme:T1 Theme2:T3\n"


@pytest.fixture
def folder(tmp_path):
    def write(name, **files):
        (tmp_path / name).mkdir()
        for suffix, content in files.items():
            (tmp_path / name / f"doc.{suffix}").write_text(content)
        return str(tmp_path / name)

    return write


@pytest.fixture
def gold(folder):
    return folder("gold", txt=TEXT, a1=PROTEINS, a2=TRIGGER + FIRST + SECOND)


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


def test_json_and_table(gold, folder):
    answers = folder("answers", a2=TRIGGER + FIRST)
    counts = {"gold": 2, "gold_matched": 1, "answer": 1, "answer_matched": 1}
    counts |= {"precision": 100, "recall": 50, "f": pytest.approx(200 / 3)}
    printed = json.loads(run("evaluate", gold, answers, "--json").stdout)
    assert printed == {"total": counts, "types": {"Binding": counts}}
    rows = [" ".join(line.split()) for line in run("evaluate", gold, answers).stdout.splitlines()]
    assert "Total 2 1 1 1 50.00 100.00 66.67" in rows


def test_answers_with_entities_of_their_own(gold, folder):
    found = "T1\tProtein 12 16\tCD40\nT2\tProtein 0 5\tTRAF2\nT3\tProtein 17 20\tand\n"
    answers = folder("answers", txt=TEXT, a1=found, a2=TRIGGER + FIRST + SECOND)
    assert json.loads(run("evaluate", gold, answers, "--json").stdout)["total"]["f"] == 50
    entities = json.loads(run("evaluate", gold, answers, "--json", "--entities").stdout)
    assert entities["total"]["f"] == pytest.approx(200 / 3)


def test_jsonl_answers_give_a_curve_and_a_calibration_error(gold, tmp_path):
    sketch = Sketch(TEXT)
    sketch.event("Binding", "binds", Theme="TRAF2", Theme2="CD40", confidence=0.8)
    sketch.event("Binding", "binds", Theme="A20", confidence=0.4)
    answers, curve = tmp_path / "answers.jsonl", tmp_path / "curve.svg"
    answers.write_text(json.dumps(to_record(sketch.document())))
    result = run("evaluate", gold, answers, "--curve", curve, "--json")
    assert json.loads(result.stdout)["total"]["f"] == 50
    assert "calibration error: 0.300" in result.stderr
    assert 'points="260.0,60.0 260.0,260.0"' in curve.read_text()


def test_compare(gold, folder):
    answers = folder("answers", a2=TRIGGER + FIRST)
    printed = json.loads(run("compare", gold, answers, gold, "--json", "--matching=deep").stdout)
    assert printed["total"]["difference"] == pytest.approx(100 / 3)
    assert printed["symmetric"] == printed["total"]
    assert "B - A   +33.33" in run("compare", gold, answers, gold).stdout


def test_mistakes_get_one_message(gold, folder, tmp_path):
    unannotated = folder("test", txt=TEXT, a1=PROTEINS)
    stray = tmp_path / "other.a2"
    stray.write_text(TRIGGER)
    for arguments, message in [
        ([unannotated, gold], "holds no gold events"),
        ([gold, stray], "holds no answers for any"),
        ([gold, gold, "--curve", tmp_path / "curve.svg"], "no confidences"),
        ([gold, gold, "--curve", f"{gold}/doc.a2"], "must end in .svg"),
        ([gold, gold, "--entities", "--task", "2"], "does not go with --entities"),
    ]:
        result = run("evaluate", *arguments)
        assert result.exit_code != 0
        assert message in result.stderr


def test_evaluate_loads_no_heavy_library(gold):
    script = (
        "import sys; from neuevent.cli import main;"
        "main(['evaluate', sys.argv[1], sys.argv[1]], standalone_mode=False);"
        "print({'torch', 'scipy', 'networkx'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, gold], text=True)
    assert printed.endswith("set()\n")
