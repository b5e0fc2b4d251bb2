import csv
import json

import networkx
import pytest
from click.testing import CliRunner

from neuevent.cli import main
from tests.examples import A1, A2, ABSTRACT, EVENTS, FILES, PUBTATOR, TEXT, TITLE, contents, write


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture
def corpus(tmp_path):
    return write(tmp_path / "corpus", FILES["standoff"]).parent


def test_through_jsonl_and_back(tmp_path, corpus):
    there = run("convert", corpus, "-o", tmp_path / "a.jsonl")
    back = run("convert", tmp_path / "a.jsonl", "-o", tmp_path / "back")
    assert contents(tmp_path / "back") == contents(corpus)
    assert (there.exit_code, back.exit_code) == (0, 0)
    assert "Warning" not in there.stderr + back.stderr


def test_without_an_output_events_are_printed_by_sentence(corpus):
    lines = ["101", f"  {TITLE}", f"    {EVENTS[0]}", f"  {ABSTRACT}", f"    {EVENTS[2]}"]
    assert run("convert", corpus).stdout.splitlines() == lines


def test_exports_get_their_sentences(tmp_path, corpus):
    table = run("convert", corpus, "--format", "tsv").stdout.splitlines()
    sentences = [row["sentence"] for row in csv.DictReader(table, dialect="excel-tab")]
    assert sentences == [TITLE, ABSTRACT, ABSTRACT]
    statements = json.loads(run("convert", corpus, "--format", "indra").stdout)
    assert statements[0]["evidence"][0]["text"] == TITLE
    run("convert", corpus, "-o", tmp_path / "a.graphml")
    assert ("TNF-α", "IL-6") in networkx.read_graphml(tmp_path / "a.graphml").edges()


def test_says_what_the_target_cannot_hold(tmp_path):
    result = run("convert", "-", "-o", tmp_path / "out", input=PUBTATOR)
    lost = "cannot hold\n  database ids: 4\n  section boundaries and names: 2\n"
    assert f"Warning: The standoff format {lost}Wrote" in result.stderr
    result = run("convert", "-", "-o", tmp_path / "bare", input=TEXT)
    assert "they will read as having none): 1" in result.stderr


def test_a_bad_document_is_skipped_and_the_status_says_so(tmp_path, corpus):
    write(corpus, {"0.txt": TEXT, "0.a1": "T1\tProtein 0 3\tp53\n"})
    result = run("convert", corpus, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "0.a1:1: T1 quotes 'p53'" in result.stderr
    assert sorted(contents(tmp_path / "out")) == ["101.a1", "101.a2", "101.txt"]


def test_if_nothing_can_be_read_earlier_results_stay(tmp_path, corpus):
    run("convert", corpus, "-o", tmp_path / "out")
    bad = write(tmp_path, {"bad.txt": b"\xff"})
    result = run("convert", bad, "-o", tmp_path / "out", "--overwrite")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert contents(tmp_path / "out") == contents(corpus)


def test_check_prints_counts_and_schema(corpus):
    result = run("check", corpus)
    counts, schema = result.stdout.split("Schema\n")
    rows = [line.split() for line in counts.splitlines()]
    assert result.exit_code == 0
    assert all(row in rows for row in (["Documents", "1"], ["Protein", "4"], ["Events", "3"]))
    assert "Phosphorylation" in schema


def test_check_prints_the_schema_of_a_corpus_without_events():
    result = run("check", "-", input=PUBTATOR)
    assert result.exit_code == 0
    assert "Schema\nEntities: Gene\n" in result.stdout


def test_check_learns_entity_types_from_every_document(corpus):
    write(corpus, {"0.txt": "Aspirin.", "0.a1": "T1\tChemical 0 7\tAspirin\n"})
    assert "Entities: Chemical, Protein, Entity\n" in run("check", corpus).stdout


def test_check_lists_every_problem(corpus):
    a2 = A2.replace("Theme:T2", "Theme:T22") + "E9\tNegative_regulation:T8 Theme:E9\n?\n"
    write(corpus, {"0.txt": TEXT, "0.a1": A1.replace("STAT3", "STAT1"), "0.a2": a2})
    write(corpus, {"p.txt": PUBTATOR + "101\t900\t903\tp53\tGene\n"})
    result = run("check", corpus)
    problems = result.stdout.replace(f"{corpus}/", "").split("\n\n")[0].splitlines()
    places = [problem.split(": ")[0] for problem in problems]
    assert places == ["0.a1:3", "0.a2:5", "0.a2:9", "0.a2:10", "p.txt:7", "p.txt"]
    assert problems[-1] == "p.txt: the document id 101 is also used in 101.txt"
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (1, "Error: problems found: 6")
