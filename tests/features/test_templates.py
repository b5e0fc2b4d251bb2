from dataclasses import replace

import numpy as np
import pytest

from neuevent.annotation.document import Parse
from neuevent.errors import ConfigError
from neuevent.features import templates
from neuevent.features.columns import Columns
from neuevent.features.frames import Candidates
from neuevent.features.templates import Templates, default_templates
from tests.corpus import conllu
from tests.notation import Sketch


@pytest.fixture
def columns(toy):
    """Tokens: 0 Binding, 1 of, 2 IL, 3 -, 4 2, 5 to, 6 CD40, 7 rose."""
    sketch = Sketch("Binding of IL-2 to CD40 rose")
    sketch.entity("IL-2"), sketch.entity("CD40")
    tree = (
        "Binding|NN|6|nsubj of|IN|3|case IL-2|NN|1|nmod to|TO|5|case CD40|NN|1|nmod rose|VBD|0|root"
    )
    documents = [replace(sketch.document(), parse=Parse("p", conllu(tree)))]
    judge = toy.judge(documents, toy.parses.of(documents))
    return Columns(judge.analysis, judge.columns.given, toy.knowledge.lexicon, legend={})


PAIR = Candidates({"t": np.array([7]), "a": np.array([2])})


@pytest.mark.parametrize(
    ("frame", "template", "expected"),
    [
        ("own", "t.stem a.stem a.raw", ["t.stem=rose, a.stem=[Protein], a.raw=il"]),
        ("own", "a.next.word t.next.word", ["a.next.word=to, t.next.word=0"]),
        ("path(t,a)", "labels stems", ["labels=>nsubj >nmod_of, stems=bind"]),
        (
            "path(t,a)/step(route)",
            "u.word label",
            ["u.word=rose, label=>nsubj", "u.word=binding, label=>nmod_of"],
        ),
        ("dep(t)/dep(u)", "chain", ["chain=>nsubj >nmod_of", "chain=>nsubj >nmod_to"]),
        ("gap(t,a)", "words entities", ["words=to [Protein], entities=1"]),
    ],
)
def test_features_say_what_their_template_says(columns, frame, template, expected):
    compiled = Templates({frame: [template]})
    named = compiled.named(columns, PAIR)
    assert sorted(name.removeprefix(f"{frame}: ") for name in named.values()) == sorted(expected)
    assert sorted(named) == next(compiled.features(columns, PAIR)).values.tolist()


def test_hashes_are_those_that_saved_models_were_trained_with(columns):
    written = {
        "own": ["", "t.stem a.tag"],
        "path(t,a)": ["labels"],
        "dep(t)/dep(u)": ["chain u.shape"],
    }
    assert next(Templates(written).features(columns, PAIR)).values.tolist() == [
        222184,
        476169,
        1085699,
        2508953,
        2992558,
    ]


def test_rows_do_not_depend_on_their_block(columns, monkeypatch):
    candidates, compiled = (
        Candidates({"t": np.arange(8)}),
        Templates(default_templates()["trigger"]),
    )

    def rows():
        blocks = compiled.features(columns, candidates)
        return [
            row.tolist() for block in blocks for row in np.split(block.values, block.offsets[1:-1])
        ]

    whole = rows()
    monkeypatch.setattr(templates, "_CHUNK", 3)
    assert rows() == whole


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"own": ["t.__class__"]}, "names no token attribute"),
        ({"tree(t)": ["u.stem"]}, "is no frame"),
        ({"own": ["u.stem"]}, "lacks a term"),
    ],
)
def test_a_wrong_template_is_named(columns, written, cause):
    with pytest.raises(ConfigError, match=cause):
        next(Templates(written).features(columns, PAIR))
