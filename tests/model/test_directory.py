import json

import pytest

import neuevent
from neuevent.errors import ModelError
from neuevent.syntax.analyser import Analyser


@pytest.fixture
def saved(toy, tmp_path):
    toy.save(tmp_path / "model")
    return tmp_path / "model"


def edited(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda m: (m / "model.safetensors").write_bytes(b"cut"), "model.safetensors is damaged"),
        (lambda m: (m / "analyser.json").unlink(), "analyser.json is missing"),
        (lambda m: (m / "model.json").write_text("{"), "model.json is damaged"),
        (lambda m: edited(m / "model.json", schema={}), "model.json is damaged"),
        (lambda m: edited(m / "model.json", stages={}), "model.json is damaged"),
        (lambda m: edited(m / "model.json", format=99), "format 99 .* upgrade"),
        (lambda m: edited(m / "model.json", features=99), "version 99 .* upgrade"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(saved, damage, message):
    damage(saved)
    with pytest.raises(ModelError, match=message):
        neuevent.load(saved)


def test_an_interrupted_save_leaves_the_earlier_model(toy, saved, monkeypatch):
    before = {path.name: path.read_bytes() for path in saved.iterdir()}

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Analyser, "write", interrupt)
    with pytest.raises(KeyboardInterrupt):
        toy.save(saved)
    assert {path.name: path.read_bytes() for path in saved.iterdir()} == before
    assert list(saved.parent.iterdir()) == [saved]


def test_a_folder_of_other_things_is_not_replaced(toy, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ModelError, match=r"notes\.txt"):
        toy.save(tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"
