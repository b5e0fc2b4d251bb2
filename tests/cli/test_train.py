import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from neuevent.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_train_predict_deproject_and_explain(corpus, tmp_path):
    model, devel = tmp_path / "model", corpus / "devel"
    trained = run(
        "train", "configs/pipeline.yaml", "--data", corpus, "-o", model, "deprojector=grouping"
    )
    assert "Negative_regulation" in trained.stdout
    assert "Chosen on the devel set: extractor.lambda=" in trained.stderr
    for command in ("predict", "deproject"):
        assert run(command, devel, "-m", model, "-o", tmp_path / command).exit_code == 0
        scores = run("evaluate", devel, tmp_path / command, "--task", "full", "--json").stdout
        assert json.loads(scores)["total"]["f"] > 95
    explained = run("explain", "-m", model, "--trees", "--text", "TRAF2 binds to CD40.").stdout
    assert "Theme: binds >nsubj TRAF2" in explained
    assert "collective" in explained


def test_a_mistake_is_one_message(corpus, tmp_path):
    result = run("train", "linear", "--data", corpus, "-o", tmp_path / "model", "epochs=3")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "epochs: unknown key" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("script", ["train.py", "predict.py"])
def test_the_scripts_give_help_without_torch(script):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", script, "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert f"neuevent {script[:-3]}" in result.stdout
    assert "torch" not in result.stderr
