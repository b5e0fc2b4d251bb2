"""JSON Lines and PubAnnotation."""

import json
from dataclasses import replace

import pytest

from neuevent.annotation.document import Parse, Section
from neuevent.errors import InputError
from neuevent.formats import json_records, read_documents, write_documents
from tests import examples
from tests.examples import EVENTS, FILES, TEXT, denotation, names, triples, write


def read(folder, name, value):
    content = value if isinstance(value, str) else json.dumps(value)
    return list(read_documents(write(folder, {name: content})))


def round_trip(folder, documents, format):
    write_documents(documents, folder / "out", format)
    return list(read_documents(folder / "out"))


@pytest.fixture
def full(tmp_path):
    """A document that uses every field."""
    more = "*\tEquiv T1 T2 T3\nR1\tPart Arg1:T7 Arg2:T3\nN1\tReference T1 NCBIGene:7124\tTNF\n"
    files = FILES["standoff"] | {"101.a2": examples.A2 + more + "T9\tEntity 0 3;14 16\tTNF IL\n"}
    (document,) = read_documents(write(tmp_path / "in", files))
    return replace(
        document,
        text=TEXT + "\r\n\u2028\x85\0",
        events=(replace(document.events[0], confidence=0.123456789), *document.events[1:]),
        sections=(Section("title", 0, 19),),
        sentences=((0, 19), (20, 81)),
        metadata={"pmid": "101"},
        parse=Parse("101.conllu", "# parsed\n"),
    )


def test_jsonl_is_lossless_and_one_line(tmp_path, full):
    assert round_trip(tmp_path, [full, full], "jsonl") == [full, full]
    assert len((tmp_path / "out").read_text().splitlines()) == 2


def test_jsonl_of_your_own(tmp_path):
    documents = read(tmp_path, "a.jsonl", '{"id": 5, "text": "A"}\n\n{"text": "B", "year": 1}\n')
    assert [(d.id, d.text, d.needs_entities) for d in documents] == [
        ("5", "A", True),
        ("a-3", "B", True),
    ]


def test_jsonl_as_a_data_frame_writes_it(tmp_path):
    metadata = {"year": 2001, "mesh": ["Mice"], "doi": None}
    row = {"neuevent": "1", "id": None, "text": "A", "entities": None, "metadata": metadata}
    (document,) = read(tmp_path, "a.jsonl", row)
    assert (document.id, document.needs_entities) == ("a-1", True)
    assert document.metadata == {"year": "2001", "mesh": '["Mice"]'}


def test_an_empty_list_of_entities_marks_them(tmp_path):
    (document,) = read(tmp_path, "a.jsonl", {"text": "A", "entities": []})
    assert not document.needs_entities


def test_null_stands_for_an_empty_list(tmp_path):
    bioc = examples.bioc_document() | {"infons": None, "relations": None}
    assert len(names(*read(tmp_path, "a.json", {"documents": [bioc]}))) == 4
    record = {"text": "A", "divid": None, "denotations": None}
    assert read(tmp_path, "b.json", record)[0].text == "A"


def test_pubannotation_with_no_documents_reads_back(tmp_path):
    write_documents([], tmp_path / "a.json", "pubannotation")
    assert list(read_documents(tmp_path / "a.json")) == []


def test_an_error_names_only_keys_of_the_file(tmp_path):
    with pytest.raises(InputError, match=r": denotations\.0\.span\.begin: "):
        read(tmp_path, "a.json", {"text": "A", "denotations": [denotation("T1", "n/a", 1, "X")]})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"neuevent": 1', '"neuevent": 2', "version 2 is not 1; upgrade"),
        ('"target": "T2"', '"target": "T9"', "unknown id T9"),
        ("[[0, 5]]", "[[1, 6]]", "T1 quotes"),
        ("[[0, 5]]", "[]", "entities.0.spans"),
        ("0.75", "NaN", "events.0.confidence"),
        ("blocked", "\\ud800", "text: "),
        ('"id": "101"', '"sentences": [[0, 999]]', "not within the text"),
        ('"101"', "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_jsonl_errors(tmp_path, old, new, message):
    with pytest.raises(InputError, match=rf"a\.jsonl:2: .*{message}"):
        read(tmp_path, "a.jsonl", examples.JSONL + examples.JSONL.replace(old, new))


def test_pubannotation_events(tmp_path):
    (document,) = read_documents(write(tmp_path, FILES["pubannotation"]))
    assert [str(event) for event in document.events] == EVENTS
    assert document.metadata == {"pmid": "101"}


def test_pubannotation_is_written_as_the_example_is(tmp_path):
    write_documents(read_documents(write(tmp_path, FILES["brat"])), tmp_path / "o", "pubannotation")
    (written,) = json.loads((tmp_path / "o").read_text())
    assert written == json.loads(examples.PUBANNOTATION) | {"sourcedb": "local", "attributes": []}


def test_pubannotation_round_trip(tmp_path, full):
    (again,) = round_trip(tmp_path, [full], "pubannotation")
    for field in ("id", "text", "entities", "equivalences", "metadata"):
        assert getattr(again, field) == getattr(full, field)
    # Relations are numbered afresh, together with the events' arguments.
    assert [replace(relation, id="R1") for relation in again.relations] == list(full.relations)
    assert [(e.id, str(e), e.confidence) for e in again.events] == [
        (e.id, str(e), e.confidence) for e in full.events
    ]


def test_pubannotation_tracks_attributes_and_bagged_spans(tmp_path):
    bagged = {"span": [{"begin": 0, "end": 3}, {"begin": 14, "end": 16}], "obj": "Gene"}
    first = {
        "denotations": [denotation("T1", 39, 44, "Gene"), bagged],
        "attributes": triples("A", ("T1", "tao:has_database_id", "Gene:6774")),
    }
    second = {
        "denotations": [denotation("T1", 14, 18, "Gene"), denotation("T2", 6, 13, "Induction")],
        "relations": triples("R", ("T1", "themeOf", "T2")),
        "attributes": triples("A", ("T2", "Negation", True)),
    }
    (document,) = read(tmp_path, "a.json", {"text": TEXT, "tracks": [first, second]})
    assert [entity.text for entity in document.entities] == ["STAT3", "TNF IL", "IL-6"]
    assert document.entities[0].references == ("NCBIGene:6774",)
    assert str(*document.events) == "[Negation] Induction(Theme IL-6)"
    write_documents([document], tmp_path / "out")
    assert str(*next(read_documents(tmp_path / "out")).events) == str(*document.events)


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_json_reads_the_same_wherever_its_chunks_end(tmp_path, monkeypatch, size):
    value = {"count": 1234567890123456789012, "text": "𝛽\\" * 9, "x": [True, None, -1.5e10]}
    monkeypatch.setattr(json_records, "HEAD_SIZE", size)
    first, second = read(tmp_path, "a.json", [value, json.loads(examples.PUBANNOTATION)])
    assert (first.text, names(second)[0]) == (value["text"], "TNF-α")


def test_a_json_error_names_its_line(tmp_path):
    content = examples.BIOC_JSON.replace('"offset": 20', '"offset" 20')
    line = content[: content.index('"offset" 20')].count("\n") + 1
    with pytest.raises(InputError, match=rf"a\.json:{line}: not valid JSON"):
        read(tmp_path, "a.json", content)


def structure(event):
    """Role numbers matter only in that they pair a site with its theme."""
    sited = any(argument.role == "Site" for argument in event.arguments)
    arguments = [(a.role, sited and a.number, a.target.id) for a in event.arguments]
    return event.id, event.type, event.trigger.spans, arguments, [m.type for m in event.modifiers]


@pytest.mark.parametrize("corpus", ["bioinfer", "cg", "ge13"])
def test_corpora_round_trip(shared, tmp_path, corpus):
    documents = list(read_documents(shared / "data/corpora" / corpus / "devel"))
    assert round_trip(tmp_path / "a", documents, "jsonl") == documents
    for before, after in zip(
        documents, round_trip(tmp_path, documents, "pubannotation"), strict=True
    ):
        assert (after.entities, after.entities_marked) == (before.entities, True)
        assert [*map(structure, after.events)] == [*map(structure, before.events)]


def test_pubannotation_samples_keep_their_triples(shared, tmp_path):
    def facts(record):
        spans = [
            (d["id"], d["span"]["begin"], d["span"]["end"], d["obj"]) for d in record["denotations"]
        ]
        links = [(r["pred"], *sorted([r["subj"], r["obj"]])) for r in record["relations"]]
        return {*spans, *links, *((m["pred"], m["obj"]) for m in record["modifications"])}

    for path in (shared / "data/samples/pubannotation").iterdir():
        write_documents(read_documents(path), tmp_path / path.name, "pubannotation")
        (written,) = json.loads((tmp_path / path.name).read_text())
        assert facts(written) == facts(json.loads(path.read_text()))
