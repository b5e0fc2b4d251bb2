import textwrap

import pytest

from neuevent import Document
from neuevent.syntax.sentences import MAX_SENTENCE_TOKENS, segment, sentence_spans
from neuevent.syntax.tokens import normalise, token_spans
from tests.notation import Sketch


def sentences(document):
    return [document.text[start:end] for start, end in sentence_spans(document)]


@pytest.mark.parametrize(
    "expected",
    [
        ["It rose (Fig. 2).", "It fell."],
        ["We grew E. coli overnight.", "Then we stopped."],
        ["Mice got 5 mg i.v. every day.", "They lived."],
        ["It activates protein kinase C.", "p53 is then lost."],
        ["Levels rose 2.5-fold.", "mRNA did not."],
        ["Smith et al. showed this.", "Did it hold?", "Yes."],
    ],
)
def test_sentences(expected):
    assert sentences(Document("d", " ".join(expected))) == expected


def test_a_title_line_is_a_sentence_but_a_wrapped_line_is_not():
    body = "The receptor binds its ligand in all of the Jurkat T cells that we have tested so far."
    wrapped = textwrap.fill(body, 40)
    assert sentences(Document("d", f"Binding of CD40\n\n{wrapped}")) == ["Binding of CD40", wrapped]


def test_an_entity_is_never_cut():
    sketch = Sketch("The gene Abc. Def binds X.")
    assert len(sentences(sketch.document())) == 2
    sketch.entity("Abc. Def")
    assert sentences(sketch.document()) == [sketch.text]


def test_an_endless_list_is_read_in_parts():
    lengths = segment([Document("d", "A1, " * 1000)]).sentences.lengths
    assert lengths.sum() == 2000
    assert lengths.max() <= MAX_SENTENCE_TOKENS


def test_tokens_split_at_hyphens_and_slashes():
    tokens, starts, ends = token_spans(text := "IL-2-induced p50/p65 (2.5 µM)")
    assert tokens == ["IL", "-", "2", "-", "induced", "p50", "/", "p65", "(", "2.5", "µM", ")"]
    assert [text[start:end] for start, end in zip(starts, ends, strict=True)] == tokens


def test_spellings_of_one_word_are_one():
    assert [normalise(t) for t in token_spans("NF‐κB ﬁnds")[0]] == ["NF", "-", "kappaB", "finds"]
