import numpy as np
import pytest
from click.testing import CliRunner

import neuevent
from neuevent.cli import main
from neuevent.syntax.analyser import Analyser
from neuevent.syntax.sentences import segment
from neuevent.syntax.supervision import Treebank
from neuevent.syntax.training import parsing_scores
from tests.corpus import PROTEINS, conllu


@pytest.fixture
def treebank(tmp_path):
    trees = [
        f"{a}|NN|2|nsubj binds|VBZ|0|root to|TO|4|case {b}-2|NN|2|nmod .|.|2|punct"
        for a in PROTEINS
        for b in PROTEINS
    ]
    (tmp_path / "trees.conllu").write_text(conllu(*trees))
    return tmp_path / "trees.conllu"


def trained(treebank, output, device):
    arguments = [treebank, "-o", output, "--devel", treebank, "--epochs", 12, "--device", device]
    result = CliRunner().invoke(main, ["train-analyser", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return Analyser.read(output)


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)])
def test_an_analyser_learns_a_treebank_and_reloads(treebank, tmp_path, device):
    analyser = trained(treebank, tmp_path / "analyser", device)
    assert parsing_scores(analyser, Treebank.read(treebank))["LAS"] == 100


def test_a_parse_does_not_depend_on_its_batch(shipped):
    texts = ["STAT3 binds DNA.", "The loss of SOCS3 in T cells, which we saw, raised IL-6 levels."]
    alone, both = (
        shipped.analyser.analyse(segment([neuevent.Document("d", t) for t in batch]).sentences)
        for batch in (texts[:1], texts)
    )
    assert np.array_equal(alone.head, both.head[:4])
    assert np.allclose(np.exp(alone.protein_scores), np.exp(both.protein_scores[:4]), atol=0.01)


def test_the_shipped_parser_on_genia(shipped, shared):
    gold = Treebank.read(shared / "data/treebanks/genia-ud-devel.conllu.gz")
    assert parsing_scores(shipped.analyser, gold)["LAS"] >= 89.5
