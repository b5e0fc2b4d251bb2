"""PubTator and BioC."""

import gzip
import json

import pytest
from bioc import biocxml, pubtator

from neuevent.errors import InputError
from neuevent.formats import read_documents
from neuevent.formats.tagged import references
from tests.examples import (
    ABSTRACT,
    FILES,
    GENES,
    PUBTATOR,
    TEXT,
    TITLE,
    bioc_document,
    names,
    write,
)

NAMES = [name for name, _, _ in GENES]


def read(folder, name, content):
    return list(read_documents(write(folder, {name: content})))


def read_bioc(folder, *passages):
    (document,) = read(folder, "a.json", json.dumps({"PubTator3": [bioc_document(passages)]}))
    return document


@pytest.mark.parametrize("format", ["pubtator", "bioc-xml", "bioc-json"])
def test_types_ids_pmid_and_sections(tmp_path, format):
    (document,) = read_documents(write(tmp_path, FILES[format]))
    assert [(e.id, e.type, e.start, e.references) for e in document.entities] == [
        (f"T{n}", "Gene", start, (f"NCBIGene:{id}",)) for n, (_, start, id) in enumerate(GENES, 1)
    ]
    assert document.metadata == {"pmid": "101"}
    sections = [(s.name, document.text[s.start : s.end]) for s in document.sections]
    assert sections == [("title", TITLE), ("abstract", ABSTRACT)]


@pytest.mark.parametrize(
    ("type", "identifier", "expected"),
    [
        ("Gene", "1;2,3", ["NCBIGene:1", "NCBIGene:2", "NCBIGene:3"]),
        ("Gene", "5(Tax:10090)", ["NCBIGene:5"]),
        ("Gene", "UniProt:P01375", ["UniProt:P01375"]),
        ("Gene", "-", []),
        ("Species", "9606", ["NCBITaxon:9606"]),
        ("Variant", "c|SUB|G|1|A", ["c|SUB|G|1|A"]),
    ],
)
def test_database_ids(type, identifier, expected):
    assert references(type, identifier) == expected


def test_pubtator_as_exported(tmp_path, caplog):
    title, abstract, first, *rest = PUBTATOR.splitlines()
    lines = [
        *("## a comment", title, first, abstract, *rest, rest[0]),
        "101\t900\t904\tIL-6\tGene\t3569",
        "101\t6\t10\tAKT1\tGene\t207",
        "101\tAssociation\t7124\t3569\tNovel",
        "102|t|No abstract on p53",
        "102\t15\t18\tP53\tGene",
        *("", "103|t|", "103|a|p53 again", "103\t1\t4\tp53\tGene\t7157"),
    ]
    first, second, third = read(tmp_path, "a.txt", "\n".join(lines))
    assert (first.text, names(first)) == (TEXT, NAMES)
    assert (second.text, names(second)) == ("No abstract on p53", ["p53"])
    assert (third.text, names(third)) == ("p53 again", ["p53"])
    assert sorted(caplog.messages) == [
        "Left out mentions that lie beyond the text or do not match it: 2",
        "Left out relations between database ids: 1",
    ]


def test_a_mention_that_slipped_is_found_but_not_inside_a_word(tmp_path):
    content = "1|t|CD40L and CD40.\n1\t3\t7\tCD40\tGene\n"
    assert read(tmp_path, "a.txt", content)[0].entities[0].spans == ((10, 14),)


def test_entities_are_found_only_if_the_file_brings_none(tmp_path):
    bare = "1|t|A title\n\n"
    assert [d.needs_entities for d in read(tmp_path, "a.txt", bare * 2)] == [True, True]
    assert not any(d.needs_entities for d in read(tmp_path, "b.txt", bare + PUBTATOR + bare))


@pytest.mark.parametrize("offsets", ["-1\t-1", "\t"])
def test_a_mention_without_a_place_is_dropped(tmp_path, caplog, offsets):
    path = write(tmp_path, {"a.txt": f"1|t|p53 binds.\n1\t{offsets}\tp53\tGene\t7157\n"})
    assert [document.entities for document in read_documents(path)] == [()]
    assert caplog.messages == ["Left out mentions that lie beyond the text or do not match it: 1"]


def test_pubtator_with_no_title_and_tabs_in_its_text(tmp_path):
    path = write(tmp_path, {"a.txt": "1|a|p53\t1\t2\tup\tdown\n1\t0\t3\tp53\tGene\n"})
    (document,) = read_documents(path)
    assert (document.id, names(document)) == ("1", ["p53"])


def test_malformed_pubtator_line(tmp_path):
    with pytest.raises(InputError, match=r"a\.txt:7: malformed line"):
        read(tmp_path, "a.txt", PUBTATOR + "101\t5\tfive\n")


@pytest.mark.parametrize(
    ("offset", "shift"), [(20, 0), (20, -20), (21, 1), (500, 480), (500, -20), (0, -20)]
)
def test_bioc_offsets_from_the_document_or_the_passage(tmp_path, offset, shift):
    moved = [(name, start + shift, id) for name, start, id in GENES[2:]]
    document = read_bioc(tmp_path, ("title", 0, TITLE, []), ("abstract", offset, ABSTRACT, moved))
    assert [entity.start for entity in document.entities] == [39, 74]


def test_bioc_offsets_in_bytes(tmp_path):
    text = "α" * 30 + " p53 and p53"
    document = read_bioc(tmp_path, ("title", 0, text, [("p53", 61, "1"), ("p53", 69, "1")]))
    assert [entity.start for entity in document.entities] == [31, 39]


def test_bioc_mentions_listed_under_another_passage(tmp_path):
    document = read_bioc(tmp_path, ("title", 0, TITLE, GENES), ("abstract", 20, ABSTRACT, []))
    assert names(document) == NAMES


def test_bioc_tables_and_references_are_left_out(tmp_path):
    document = read_bioc(
        tmp_path,
        ("table", 0, "p53 1.0", [("p53", 0, "1")]),
        ("paragraph", 8, "On MDM2.", [("MDM2", 11, "2")]),
        ("ref", 17, "A paper on p53.", []),
    )
    assert (document.text, names(document)) == ("On MDM2.", ["MDM2"])


def test_bioc_sentences_and_discontinuous_mentions(tmp_path):
    spans = [{"offset": 10, "length": 3}, {"offset": 19, "length": 1}]
    mention = {"infons": {"type": "Gene"}, "text": "IL- 4", "locations": spans}
    sentences = [
        {"offset": 0, "text": "It rose."},
        {"offset": 10, "text": "IL-2 and 4.", "annotations": [mention]},
    ]
    record = {"id": 7, "passages": [{"offset": 0, "text": "", "sentences": sentences}]}
    (document,) = read(tmp_path, "a.json", json.dumps([record]))
    assert (document.id, document.text) == ("7", "It rose.\nIL-2 and 4.")
    assert document.entities[0].spans == ((9, 12), (18, 19))


def test_a_full_text_cites_its_pmid_not_its_pmc_number(shared):
    (document,) = read_documents(shared / "data/samples/bioc/22429397_full_240916.json")
    assert (document.metadata["pmid"], document.metadata["pmcid"]) == ("22429397", "PMC3446384")
    assert {"results", "methods"} < {section.name for section in document.sections}


def test_pubtator_agrees_with_the_bioc_library(shared):
    path = shared / "data/entities/biored-test.pubtator.gz"
    with gzip.open(path, "rt") as file:
        expected = pubtator.load(file)
    for ours, theirs in zip(read_documents(path), expected, strict=True):
        # The library strips trailing spaces.
        assert (ours.id, ours.text.rstrip()) == (theirs.pmid, f"{theirs.title}\n{theirs.abstract}")
        mentions = {(a.start, a.end, a.type) for a in theirs.annotations}
        assert {(e.start, e.end, e.type) for e in ours.entities} == mentions


def test_bioc_xml_agrees_with_the_bioc_library(shared):
    path = shared / "data/samples/bioc/pubtator-central.xml.gz"
    with gzip.open(path) as file:
        expected = biocxml.load(file).documents
    for ours, theirs in zip(read_documents(path), expected, strict=True):
        text = "\n".join(passage.text for passage in theirs.passages if passage.text)
        assert (ours.id, ours.text) == (theirs.id, text)
        stated = [annotation for passage in theirs.passages for annotation in passage.annotations]
        # Offsets slip by a few characters, so that a mention may seem to end beyond the text.
        inside = [a.text.lower() for a in stated if a.total_span.offset < len(text)]
        assert sorted(entity.text.lower() for entity in ours.entities) == sorted(inside)
