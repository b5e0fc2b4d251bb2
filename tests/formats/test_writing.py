"""The contracts of every output: atomic, and never over an input, gold or earlier results."""

import gzip
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest

from neuevent.annotation.document import Document
from neuevent.errors import NeueventError
from neuevent.formats import (
    OUTPUT_FORMATS,
    open_output,
    output_format,
    read_documents,
    write_documents,
)
from tests.examples import A2, EVENTS, FILES, TITLE, contents, write

every_format = pytest.mark.parametrize("format", OUTPUT_FORMATS)


@pytest.fixture
def document(tmp_path):
    (read,) = read_documents(write(tmp_path / "gold", FILES["standoff"]))
    return replace(read, sentences=((0, 19), (20, 81)))


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("name", "format", "expected"),
    [
        ("out", None, "standoff"),
        ("run.2", None, "standoff"),
        ("x.JSONL", None, "jsonl"),
        ("x.tsv.gz", None, "tsv"),
        ("x.graphml", None, "graphml"),
        ("x.tar.gz", None, "submission"),
        ("x.tar.gz", "standoff", "submission"),
        ("x.json", "indra", "indra"),
        (None, None, "printout"),
        ("-", "jsonl", "jsonl"),
    ],
)
def test_the_name_implies_the_format(name, format, expected):
    assert output_format(name and Path(name), format) == expected


@pytest.mark.parametrize(
    ("name", "format"),
    [("x.json", None), ("x.csv", None), ("x.tar.gz", "brat"), (None, "standoff"), ("x", "pdf")],
)
def test_a_name_that_does_not_fit_is_refused(name, format):
    with pytest.raises(NeueventError):
        output_format(name and Path(name), format)


def test_printout(document, capsys):
    events = (replace(document.events[0], confidence=0.876), *document.events[1:])
    write_documents([replace(document, events=events), Document("\x1b[2Jempty", "")], "-")
    assert capsys.readouterr().out.splitlines() == [
        *("101", f"  {TITLE}", f"    {EVENTS[0]}  0.88"),
        *(f"  {document.text[20:]}", f"    {EVENTS[2]}"),
        *("", "[2Jempty", "  (no events)"),
    ]


def test_a_submission_holds_only_answers(tmp_path, document):
    write_documents([document, Document("empty", "Text.")], tmp_path / "s.tar.gz")
    with tarfile.open(tmp_path / "s.tar.gz") as archive:
        members = {member.name: archive.extractfile(member).read() for member in archive}
    assert members == {"101.a2": A2.encode(), "empty.a2": b""}


def test_a_document_with_nothing_still_has_three_files(tmp_path):
    write_documents([Document("a", "\ufeffOne\r\ntwo\r")], tmp_path / "out")
    expected = {"a.txt": b"\xef\xbb\xbfOne\r\ntwo\r", "a.a1": b"", "a.a2": b""}
    assert contents(tmp_path / "out") == expected


def test_gzip_output(tmp_path, document):
    for name in ("a.jsonl", "a.jsonl.gz", "b.jsonl.gz"):
        write_documents([document], tmp_path / name)
    files = {
        name: (tmp_path / name).read_bytes() for name in ("a.jsonl", "a.jsonl.gz", "b.jsonl.gz")
    }
    assert files["a.jsonl.gz"] == files["b.jsonl.gz"]
    assert gzip.decompress(files["a.jsonl.gz"]) == files["a.jsonl"]


@pytest.mark.parametrize("name", ["out", "out.tar.gz"])
def test_ids_stay_inside_and_never_collide(tmp_path, name, caplog):
    ids = ["a", "a", "a~2", "../x", "/x", "..", "", "b\\c\n", "é" * 300, "é" * 301, "\udcff"]
    write_documents([Document(id, f"Text {n}") for n, id in enumerate(ids)], tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    if name == "out":
        texts = {document.text for document in read_documents(tmp_path / name)}
        assert texts == {f"Text {n}" for n in range(len(ids))}
    else:
        with tarfile.open(tmp_path / name) as archive:
            members = archive.getnames()
        assert len(set(members)) == len(ids)
        assert not any("/" in member for member in members)
    assert "'a' is written as 'a~2'" in caplog.text


@every_format
def test_results_are_replaced_only_when_asked(tmp_path, document, format):
    out = tmp_path / "new/out"
    write_documents([document], out, format)
    before = everything(tmp_path)
    with pytest.raises(NeueventError, match="--overwrite"):
        write_documents([], out, format)
    assert everything(tmp_path) == before
    write_documents([replace(document, id="other")], out, format, overwrite=True)
    assert everything(tmp_path) != before
    assert not list(out.glob("101.*"))


@every_format
@pytest.mark.parametrize("earlier", [False, True])
def test_an_interrupted_run_changes_nothing(tmp_path, document, format, earlier):
    def interrupted():
        yield replace(document, id="other")
        raise KeyboardInterrupt

    if earlier:
        write_documents([document], tmp_path / "out", format)
    before = everything(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        write_documents(interrupted(), tmp_path / "out", format, overwrite=True)
    assert everything(tmp_path) == before


def test_other_files_in_the_folder_are_kept(tmp_path, document):
    write(tmp_path / "out", {"notes.txt": "Mine."})
    write_documents([document], tmp_path / "out")
    write_documents([], tmp_path / "out", overwrite=True)
    assert contents(tmp_path / "out") == {"notes.txt": b"Mine."}


@pytest.mark.parametrize(
    ("output", "format", "given"),
    [
        ("gold", "standoff", "gold"),
        ("gold", "standoff", "texts"),
        ("gold", "brat", "texts"),
        ("gold/101.a2", "jsonl", "texts"),
        ("gold/101.txt", None, "texts"),
        ("gold.tar.gz", None, "texts"),
        ("texts", "standoff", "texts"),
        ("texts", "standoff", "texts/101.txt"),
        ("texts/101.txt", None, "texts"),
        ("link", "standoff", "texts"),
        ("results", "standoff", "results/101.txt"),
        ("results", "standoff", "."),
        ("results.jsonl", None, "gold/../results.jsonl"),
        ("results.jsonl", None, "."),
    ],
)
def test_inputs_and_gold_survive_overwrite(tmp_path, document, output, format, given):
    write(tmp_path / "texts", FILES["text"])
    (tmp_path / "link").symlink_to(tmp_path / "texts")
    with tarfile.open(tmp_path / "gold.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "gold", "gold")
    write_documents([document], tmp_path / "results")
    write_documents([document], tmp_path / "results.jsonl")
    before = everything(tmp_path)
    with (
        pytest.raises(NeueventError, match="choose another output"),
        open_output(tmp_path / output, format, overwrite=True, inputs=[tmp_path / given]) as writer,
    ):
        writer.write(replace(document, events=()))
    assert everything(tmp_path) == before
