import re
from dataclasses import replace

import pytest
from bioc import brat

from neuevent.errors import InputError
from neuevent.formats import read_documents, write_documents
from neuevent.formats.standoff import read_answers
from tests.examples import A1, A2, EVENTS, FILES, GENES, TEXT, contents, names, write

CORPORA = ["bioinfer", "cg", "epi", "ge09", "ge11", "ge13"]


def read(folder, text=TEXT, **annotation):
    files = {"101.txt": text} | {f"101.{suffix}": lines for suffix, lines in annotation.items()}
    (document,) = read_documents(write(folder, files))
    return document


def test_reading(tmp_path):
    document = read(tmp_path, a1=A1, a2=A2, conllu="# parsed\n")
    assert [str(event) for event in document.events] == EVENTS
    assert [(e.id, e.given) for e in document.entities][3:] == [("T4", True), ("T7", False)]
    assert document.parse.conllu == "# parsed\n"


def test_writing_gives_the_same_files(tmp_path):
    write_documents([read(tmp_path / "in", a1=A1, a2=A2)], tmp_path / "out")
    assert contents(tmp_path / "out") == contents(tmp_path / "in")


def test_an_empty_a1_marks_entities_and_no_a1_does_not(tmp_path):
    assert read(tmp_path / "a").needs_entities
    assert not read(tmp_path / "b", a1="").needs_entities


def test_the_a2_is_not_opened_without_answers(tmp_path):
    path = write(tmp_path, FILES["standoff"] | {"101.a2": b"\xff broken"})
    assert len(next(read_documents(path, answers=False)).entities) == 4


def test_lines_may_come_in_any_order_and_with_spaces_for_tabs(tmp_path):
    lines = "\n".join(line + " " for line in reversed(A2.replace("\t", "  ").splitlines()))
    document = read(tmp_path, a1=A1, a2=lines)
    assert [event.id for event in document.events] == ["E2", "E3", "E1"]
    assert sorted(map(str, document.events)) == sorted(EVENTS)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("counted_ending", ["\n", "\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize(("unit", "width"), [("utf-8", 1), ("utf-16-le", 2), ("utf-32-le", 4)])
def test_the_quote_decides_how_offsets_count(tmp_path, ending, counted_ending, mark, unit, width):
    text = "𝛽 cells\n\n" + TEXT.replace("SOCS 1", "SOCS\n1")

    def offset(position):
        return len(text[:position].replace("\n", counted_ending).encode(unit)) // width

    a1 = "".join(
        f"T{start}\tProtein {offset(start + 9)} {offset(start + 9 + len(name))}\t{name}\n"
        for name, start, _ in GENES
    )
    written = mark + text.replace("\n", ending)
    document = read(tmp_path, written, a1=a1)
    assert document.text == written
    quoted = [written[entity.start : entity.end] for entity in document.entities]
    assert quoted == ["TNF-α", "IL-6", "STAT3", f"SOCS{ending}1"]


def test_unicode_spaces_and_hyphens_match_plain_quotes(tmp_path):
    text = TEXT.replace("-", "\u2011").replace(" ", "\u00a0")
    assert names(read(tmp_path, text, a1=A1)) == ["TNF\u2011α", "IL\u20116", "STAT3", "SOCS 1"]


@pytest.mark.parametrize("quote", ["protein Rel A", "protein\nRel A", "protein\\nRel A"])
def test_a_span_across_a_line_break(tmp_path, quote):
    a1 = f"T1\tProtein 2 15\t{quote}\nT2\tProtein 0 1\tA\n"
    document = read(tmp_path / "in", "A protein\nRel A.", a1=a1)
    assert names(document) == ["protein Rel A", "A"]
    write_documents([document], tmp_path / "out")
    assert list(read_documents(tmp_path / "out")) == [document]
    write_documents([document], tmp_path / "brat", "brat")
    assert "T1\tProtein 2 9;10 15\tprotein Rel A\n" in (tmp_path / "brat/101.ann").read_text()


def test_brat_lines(tmp_path, caplog):
    more = (
        "T9\tProtein 0 3;14 16\tTNF IL\nT10\tProtein 19 19\t\n"
        "#1\tAnnotatorNotes T1\tcheck: this\nN1\tReference T1 UniProt:P01375\tTNF\n"
        "A1\tSpeculation E1\nA2\tConfidence E1 High\nA3\tFamily T1\n"
        "R1\tCoreference Arg1:T9 Arg2:T5\t\n*\tEquiv T1 T9\n*\tEquiv E1 E2\n"
    )
    document = read(tmp_path / "in", ann=A1 + A2 + more)
    entities = {entity.id: entity for entity in document.entities}
    assert entities["T9"].spans == ((0, 3), (14, 16))
    assert (entities["T10"].spans, entities["T10"].text) == (((19, 19),), "")
    assert entities["T1"].references == ("UniProt:P01375",)
    assert not entities["T5"].given  # a trigger, which a relation also names
    assert str(document.events[0]) == "[Speculation] " + EVENTS[0]
    assert document.equivalences == ((entities["T1"], entities["T9"]),)
    assert [argument.role for argument in document.relations[0].arguments] == ["Arg1", "Arg2"]
    assert len(caplog.messages) == 4
    write_documents([document], tmp_path / "out", "brat")
    (again,) = read_documents(tmp_path / "out")
    assert (set(again.entities), again.events) == (set(document.entities), document.events)


def test_brat_configuration(tmp_path):
    more = "E4\tPhosphorylation:T6 Theme:T3 Theme2:T4\nR1\tPart Arg1:T7 Arg2:T3\n"
    write_documents([read(tmp_path / "in", a1=A1, a2=A2 + more)], tmp_path / "out", "brat")
    assert (tmp_path / "out/annotation.conf").read_text().splitlines() == [
        *("[entities]", "Entity", "Protein", "", "[relations]"),
        "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>",
        "Equiv\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive",
        *("Part\tArg1:Entity, Arg2:Protein", "", "[events]"),
        "Negative_regulation\tTheme:Phosphorylation, Cause:Protein",
        "Phosphorylation\tTheme+:Protein, Site?:Entity",
        "Positive_regulation\tTheme:Protein, Cause:Protein",
        *("", "[attributes]", "Negation\tArg:<EVENT>"),
    ]


def nested(depth, roles):
    links = [" ".join(f"{role}:E{n - 1}" for role in roles) for n in range(4, depth + 4)]
    return "".join(f"E{n}\tNegative_regulation:T8 {link}\n" for n, link in enumerate(links, 4))


@pytest.mark.parametrize(
    ("lines", "place", "cause"),
    [
        ("T9\tProtein 5\tx", 9, "malformed line .* expected the form"),
        ("X1\tWhat", 9, "malformed line .* an id starts with"),
        ("E4\tPhosphorylation:T6 Theme:T99", 9, "unknown id T99"),
        ("E4\tPhosphorylation:T99 Theme:T1", 9, "unknown id T99"),
        ("M2\tNegation E99", 9, "unknown id E99"),
        ("*\tEquiv T1 T99", 9, "unknown id T99"),
        ("T1\tProtein 0 3\tTNF", 9, "T1 is used twice"),
        ("T9\tProtein 0 3\tIL6", 9, "quotes 'IL6', but the text at 0 3 is 'TNF'"),
        ("T9\tProtein 0 3\ttnf", 9, "quotes 'tnf'"),
        ("T9\tProtein 800 803\tTNF", 9, "beyond the text, which has 81"),
        ("T9\tProtein 3 0\tTNF", 9, "ends before it starts"),
        ("E4\tBinding:T6 Theme:T1", 9, "E4 is Binding, but its trigger T6 is Phosphorylation"),
        ("E4\tPhosphorylation:T6 Theme:E4", 9, "cycle"),
        ("E4\tPhosphorylation:T6 Theme:E5\nE5\tPhosphorylation:T6 Theme:E4", 10, "cycle"),
        (nested(3000, ["Theme"]), 57, "nested more than 50 deep"),
        (nested(40, ["Theme", "Cause"]), 19, "more than 10,000 parts"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_name_file_line_and_cause(tmp_path, lines, place, cause):
    with pytest.raises(InputError, match=rf"101\.a2:{place}: .*{cause}") as error:
        read(tmp_path, a1=A1, a2=A2 + lines)
    assert len(error.value.problems) == 1


def test_ids_and_names_from_other_formats_become_valid(tmp_path):
    first, second, *_ = read(tmp_path / "in", a1=A1).entities
    entities = (replace(second, id="gene 1", type="Gene product"), first)
    write_documents([replace(read(tmp_path / "bare"), entities=entities)], tmp_path / "out")
    lines = (tmp_path / "out/101.a1").read_text().splitlines()
    assert lines == ["T2\tGene_product 14 18\tIL-6", "T1\tProtein 0 5\tTNF-α"]


def test_answers(tmp_path, caplog):
    gold = [replace(read(tmp_path / "gold", a1=A1, a2=A2), id=id) for id in "abc"]
    own = {"b.a1": "T9\tProtein 14 18\tIL-6\n", "b.a2": "T1\tX 6 13\tinduces\nE1\tX:T1 Theme:T9"}
    write(tmp_path / "answers", {"a.a2": A2, "z.a2": "", "c.txt": TEXT} | own)
    answers = read_answers(tmp_path / "answers", gold)
    assert answers.keys() == {"a", "b"}
    assert answers["a"] == gold[0]
    assert (names(answers["b"]), str(*answers["b"].events)) == (["IL-6"], "X(Theme IL-6)")
    assert "no gold document: 1, such as z" in caplog.text


def lines_of(path):
    """Some gold events have two spaces between their arguments."""
    lines = path.read_text().splitlines() if path.exists() else []
    return sorted((line.replace("  ", " ") if line[0] == "E" else line).strip() for line in lines)


@pytest.mark.parametrize("corpus", CORPORA)
def test_corpora_round_trip_line_for_line(shared, tmp_path, corpus):
    folder = shared / "data/corpora" / corpus
    write_documents(read_documents(folder), tmp_path / "out")
    texts = list(folder.glob("*/*.txt"))
    assert len(texts) == len(list(tmp_path.glob("out/*.txt"))) > 300
    for text in texts:
        copy = tmp_path / "out" / text.name
        assert copy.read_bytes() == text.read_bytes()
        for suffix in (".a1", ".a2"):
            assert lines_of(copy.with_suffix(suffix)) == lines_of(text.with_suffix(suffix))


def test_bioc_reads_our_brat(shared, tmp_path):
    documents = list(read_documents(shared / "data/samples/brat"))
    write_documents(documents, tmp_path, "brat")
    for document in documents:
        theirs = brat.loads_ann((tmp_path / f"{document.id}.ann").read_text())
        assert {(e.id, e.type, e.trigger_id) for e in theirs.events} == {
            (e.id, e.type, e.trigger.id) for e in document.events
        }
        for entity in theirs.entities:
            assert document.text[slice(*entity.total_span)] == entity.text
        assert len(theirs.entities) == len(
            re.findall(
                "^T",
                (shared / f"data/samples/brat/epi/{document.id}.ann").read_text(),
                re.MULTILINE,
            )
        )
