import json
import shutil

import numpy as np
import pytest
import torch

import neuevent
from neuevent.arrays import padded
from neuevent.encoders import Tokens
from neuevent.encoders.network import Network
from neuevent.encoders.transformer import TransformerEncoder
from neuevent.errors import ConfigError, ModelError
from neuevent.learning.checkpoints import Run
from tests.corpus import generated

QUICK = {"epochs": 6, "batch_tokens": 100}
CUSTOM = {"name": "custom", "module": "examples/convolution.py:Convolution", **QUICK}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A random BERT that spells by letters, and whose windows are shorter than a sentence."""
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("bert")
    letters = "abcdefghijklmnopqrstuvwxyz0123456789."
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    transformers.BertTokenizerFast({piece: n for n, piece in enumerate(pieces)}).save_pretrained(
        folder
    )
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1}
    config = transformers.BertConfig(
        vocab_size=len(pieces), num_attention_heads=2, max_position_embeddings=26, **sizes
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)])
@pytest.mark.parametrize(
    ("config", "name"),
    [
        ("pipeline", "compact"),
        ("pairwise", "custom"),
        ("pipeline", "transformer"),
        ("pipeline", "frozen"),
    ],
)
def test_an_encoder_learns_with_no_sparse_features(corpus, tmp_path, request, config, name, device):
    encoder = {"compact": {"name": "compact", **QUICK}, "custom": CUSTOM}.get(name)
    if encoder is None:
        folder = shutil.copytree(request.getfixturevalue("tiny"), tmp_path / "bert")
        encoder = {"name": "transformer", "model": str(folder), "frozen": name == "frozen"}
        encoder |= {**QUICK, "head_learning_rate": 0.003}
    overrides = {"encoder": encoder, "classifier.encoder_share": 1}
    model = neuevent.train(config, corpus, overrides=overrides, device=device)
    model.save(tmp_path / "model")
    shutil.rmtree(tmp_path / "bert", ignore_errors=True)
    loaded = neuevent.load(tmp_path / "model", "cpu", trust_code=name == "custom")
    for stage in loaded.knowledge.network.heads:
        loaded.knowledge.classifiers[stage].linear.weights.zero_()
    unseen = generated(32, seed=3)
    answers = list(loaded.pipe(unseen))
    assert neuevent.evaluate(unseen, answers).total.f > 75
    assert device == "cuda" or answers == list(model.pipe(unseen))


def test_pieces_line_up_with_tokens_across_windows(toy, tiny):
    encoder = TransformerEncoder.pretrained(str(tiny), frozen=True)
    words = ["abcdefghij", "k", "lmnopqrst", "uvwxyz", "cab", "face"]
    document = neuevent.Document("d", " ".join(words), entities_marked=True)
    columns = toy.judge([document], {}).columns
    tokens = Tokens(columns, *padded(columns.sentences.offsets, np.array([0])), torch.device("cpu"))
    windows, token, (window, piece) = encoder._aligned(tokens)
    assert len(windows) > 1
    letters = [
        encoder.tokenizer.id_to_token(windows[w][p])[-1] for w, p in zip(window, piece, strict=True)
    ]
    assert [set(np.array(letters)[token == n]) for n in range(6)] == list(map(set, words))


def test_each_sentence_is_encoded_once(shipped, monkeypatch):
    encoded, forward = [], Network.forward

    def spy(self, columns, sentences):
        encoded.extend(sentences.tolist())
        return forward(self, columns, sentences)

    monkeypatch.setattr(Network, "forward", spy)
    shipped("IL-4 inhibits the binding of TRAF2 to CD40. It rained. STAT3 was not expressed.")
    assert sorted(encoded) == [0, 2]


def test_loading_runs_no_code_unless_allowed(corpus, tmp_path):
    trace, code = tmp_path / "ran", tmp_path / "mine.py"
    shutil.copy("examples/convolution.py", code)
    encoder = CUSTOM | {"module": f"{code}:Convolution", "epochs": 1}
    neuevent.train("pipeline", corpus, overrides={"encoder": encoder}).save(tmp_path / "model")
    code.write_text(code.read_text() + f"open({str(trace)!r}, 'w').close()\n")
    with pytest.raises(ModelError, match="--trust-code"):
        neuevent.load(tmp_path / "model")
    assert not trace.exists()
    neuevent.load(tmp_path / "model", trust_code=True)
    assert trace.exists()


def test_a_resumed_run_ends_as_an_undisturbed_one(corpus, tmp_path, monkeypatch):
    def weights(**options):
        overrides = {"encoder": CUSTOM | {"epochs": 3}, "seed": options.pop("seed", 0)}
        model = neuevent.train("pipeline", corpus, overrides=overrides, device="cpu", **options)
        return model.knowledge.network.state_dict()

    save, epochs = Run.save, []

    def dying(self, tables, optimiser, history):
        save(self, tables, optimiser, history)
        epochs.append(len(history))
        if epochs == [1]:
            raise KeyboardInterrupt

    whole = weights()
    monkeypatch.setattr(Run, "save", dying)
    with pytest.raises(KeyboardInterrupt):
        weights(checkpoints=tmp_path)
    with pytest.raises(ModelError, match="another config"):
        weights(checkpoints=tmp_path, resume=True, seed=1)
    resumed = weights(checkpoints=tmp_path, resume=True)
    assert epochs == [1, 2, 3]
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)
    metrics = map(json.loads, (tmp_path / "metrics.jsonl").read_text().splitlines())
    assert [entry["epoch"] for entry in metrics] == [1, 2, 3]


def test_a_student_learns_from_unlabelled_text(corpus, tmp_path):
    neuevent.train("pipeline", corpus).save(tmp_path / "teacher")
    neuevent.write_documents(
        [d.without_answers() for d in generated(800, seed=7)], tmp_path / "u.jsonl"
    )
    brief = CUSTOM | {"epochs": 1, "batch_tokens": 200}
    taught = brief | {
        "teachers": [str(tmp_path / "teacher")],
        "unlabelled": [str(tmp_path / "u.jsonl")],
    }
    alone, student = (
        neuevent.train(
            "pipeline", corpus, overrides={"encoder": e, "classifier.encoder_share": 1}
        ).scores["1"]["total"]["f"]
        for e in (brief, taught)
    )
    assert student > alone + 20


@pytest.mark.parametrize("module", ["nowhere:Encoder", "torch.nn:Identity"])
def test_a_wrong_custom_encoder_is_named(corpus, module):
    with pytest.raises(ConfigError, match=r"encoder\.module"):
        neuevent.train("linear", corpus, overrides={"encoder": CUSTOM | {"module": module}})
