"""What holds for every input format, and for folders and archives of them."""

import gzip
import io
import json
import subprocess
import sys
import tarfile
import tracemalloc

import pytest

from neuevent.errors import InputError, NeueventError
from neuevent.formats import INPUT_FORMATS, read_documents
from neuevent.formats.limits import MAX_DOCUMENT_CHARACTERS
from tests import examples
from tests.examples import FILES, GENES, TEXT, names, write

every_format = pytest.mark.parametrize("format", INPUT_FORMATS)


def read(path, **options):
    return list(read_documents(path, **options))


def summary(document):
    words = document.text.lstrip("\ufeff").split()
    return document.id, words, names(document), [str(event) for event in document.events]


def archive(path, files):
    with tarfile.open(path, "w:gz") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            tar.addfile(member, io.BytesIO(content.encode()))
    return path


@every_format
def test_format_follows_from_the_file(tmp_path, format):
    path = write(tmp_path, FILES[format])
    (document,) = read(path)
    assert (document.id, document.text) == ("101", TEXT)
    untagged = format in ("text", "pubmed", "jats")
    assert document.needs_entities == untagged
    assert names(document)[:4] == ([] if untagged else [name for name, _, _ in GENES])
    assert (
        read(path, format=format) == read(tmp_path) == read(tmp_path, format=format) == [document]
    )


CHANGES = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "blank lines at the end": lambda text: (text + "\n \n").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
}


@every_format
@pytest.mark.parametrize("change", CHANGES)
def test_files_as_people_save_them(tmp_path, format, change):
    (clean,) = read(write(tmp_path / "clean", FILES[format]))
    suffix = ".gz" if change == "gzip" else ""
    files = {name + suffix: CHANGES[change](text) for name, text in FILES[format].items()}
    (changed,) = read(write(tmp_path / "a folder.v2", files))
    assert summary(changed) == summary(clean)


@every_format
@pytest.mark.parametrize("encoding", ["iso8859-7", "utf-16-le"])
def test_another_encoding_needs_the_option(tmp_path, format, encoding):
    if encoding == "utf-16-le" and format in ("bioc-xml", "pubmed", "jats"):
        encoding = "iso8859-7"
    (clean,) = read(write(tmp_path / "clean", FILES[format]))
    undeclared = {n: text.replace(' encoding="UTF-8"', "") for n, text in FILES[format].items()}
    path = write(tmp_path, {name: text.encode(encoding) for name, text in undeclared.items()})
    with pytest.raises(InputError, match="--encoding"):
        read(path)
    assert read(path, encoding=encoding) == [clean]


@pytest.mark.parametrize("encoding", ["ISO-8859-7", "UTF-16"])
def test_xml_declares_its_own_encoding(tmp_path, encoding):
    content = examples.BIOC_XML.replace("UTF-8", encoding).encode(encoding)
    assert read(write(tmp_path, {"a.xml": content}))[0].text == TEXT


@every_format
def test_archives_read_as_folders_do(tmp_path, format):
    members = {f"./x/{name}": text for name, text in reversed(FILES[format].items())}
    members |= {"x/._101.txt": "resource fork", "x/README": "About."}
    write(tmp_path / "folder", FILES[format])
    assert read(archive(tmp_path / "a.tar.gz", members)) == read(tmp_path / "folder")


@pytest.mark.parametrize("format", [f for f in FILES if len(FILES[f]) == 1])
def test_standard_input(monkeypatch, format):
    (content,) = FILES[format].values()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(content.encode()))))
    (document,) = read("-")
    assert (document.id, document.text) == ("stdin" if format == "text" else "101", TEXT)


@pytest.mark.parametrize("format", ["standoff", "brat", "pubannotation", "jsonl"])
def test_without_answers(tmp_path, format):
    (document,) = read(write(tmp_path, FILES[format]), answers=False)
    assert not document.events
    assert {entity.type for entity in document.entities} <= {"Protein", "Entity"}
    assert all(entity.given for entity in document.entities)


def test_folders_are_sorted_and_stray_files_skipped(tmp_path, caplog):
    strays = ["README.txt", "LICENSE", ".DS_Store", "annotation.conf", "Thumbs.db", ".git/c.txt"]
    write(tmp_path, dict.fromkeys(["b.1 x.txt", "sub/c.TXT", "a.txt", *strays], "Text."))
    write(tmp_path, {"pom.xml": "<project/>", "a.txt~": "Old.", "paper.pdf": b"%PDF-1.4\xff"})
    assert [document.id for document in read(tmp_path)] == ["a", "b.1 x", "c"]
    assert "hold no documents: 3" in caplog.text


def test_a_shell_pattern_names_each_document_once(tmp_path):
    write(tmp_path, FILES["standoff"])
    assert read(sorted(tmp_path.iterdir())) == read(tmp_path)


def test_the_named_format_overrides_detection(tmp_path):
    (document,) = read(write(tmp_path, FILES["pubtator"]), format="text")
    assert document.text == examples.PUBTATOR
    assert read(write(tmp_path, FILES["standoff"]), format="text")[0].needs_entities


@pytest.mark.parametrize(
    "text", ["<5% of cells.", "[1] shows it.", "{see} 1|t| x", "<i>p53</i>.", ""]
)
def test_prose_that_starts_like_markup(tmp_path, text):
    assert read(write(tmp_path, {"a.txt": text}))[0].text == text


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"a.pdf": "%PDF-1.4"}, {}, "--input-format"),
        ({"a.csv": "id,text"}, {}, "--input-format"),
        ({"a.xml": '<?xml version="1.0"?><rss/>'}, {}, "--input-format"),
        ({"a.txt.gz": gzip.compress(b"Text. " * 99)[:-9]}, {}, "cannot be read"),
        ({"a.tar.gz": "not an archive"}, {}, "as a tar archive"),
        ({"a.a1": examples.A1}, {}, "a.txt, is missing"),
        (FILES["bioc-xml"], {"format": "pubmed"}, "root is <collection>"),
        (FILES["text"], {"format": "docx"}, "unknown input format"),
        (FILES["text"], {"encoding": "hex"}, "unknown encoding"),
        ({"a.txt": "a" * (MAX_DOCUMENT_CHARACTERS + 1)}, {}, "limit of 10,000,000"),
        ({"a.jsonl": json.dumps({"text": "a" * (MAX_DOCUMENT_CHARACTERS + 1)})}, {}, "limit of"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(tmp_path, files, options, message):
    with pytest.raises(NeueventError, match=message):
        read(write(tmp_path, files), **options)


def test_an_empty_or_missing_input_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no documents"):
        read(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        read(tmp_path / "missing")


def test_bad_documents_are_reported_and_the_rest_read(tmp_path):
    files = {
        "1.jsonl": '{"id": "a", "text": ""}\n{"id": "b"\n{"id": "c", "text": ""}\n',
        "2.pubtator": "4|t|A\n5|t|B\n5\tnonsense\n6|t|C\n",
        "3.txt": b"\xff",
        "4.xml": examples.pubmed(examples.citation(7), examples.citation(8))[:-60],
        "5.txt": "Fine.",
    }
    write(tmp_path, files)
    errors = []
    assert [d.id for d in read(tmp_path, on_error=errors.append)] == [*"ac4675"]
    places = [(error.source.removeprefix(f"{tmp_path}/"), error.line) for error in errors]
    assert places == [("1.jsonl", 2), ("2.pubtator", 3), ("3.txt", None), ("4.xml", 10)]


@pytest.mark.parametrize("name", ["a.xml", "a.json"])
def test_an_empty_download_is_called_empty(tmp_path, name):
    with pytest.raises(InputError, match="is empty"):
        read(write(tmp_path, {name: ""}))


def test_archive_members_reach_nothing_outside(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "in").mkdir()
    with tarfile.open(tmp_path / "in/a.tar.gz", "w:gz") as tar:
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "secret.txt")
        tar.addfile(link)
        outside = tarfile.TarInfo("../outside.txt")
        outside.size = 2
        tar.addfile(outside, io.BytesIO(b"Hi"))
    assert [(d.id, d.text) for d in read(tmp_path / "in/a.tar.gz")] == [("outside", "Hi")]
    assert {path.name for path in tmp_path.rglob("*")} == {"secret.txt", "in", "a.tar.gz"}


@pytest.mark.parametrize("suffix", ["pubtator", "json", "jsonl"])
def test_memory_does_not_grow_with_the_file(tmp_path, suffix):
    def peak(count):
        record = examples.bioc_document([("title", 0, "word " * 400, [])])
        content = {
            "pubtator": f"1|t|{'word ' * 400}\n" * count,
            "json": json.dumps({"PubTator3": [record] * count}),
            "jsonl": (json.dumps({"text": "word " * 400}) + "\n") * count,
        }
        path = write(tmp_path, {f"a.{suffix}": content[suffix]})
        tracemalloc.start()
        assert sum(1 for _ in read_documents(path)) == count
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(150) * 1.3 > peak(1500)


def test_the_package_imports_no_format_library():
    code = (
        "import sys, neuevent.cli.convert, neuevent.cli.check\n"
        "print(*{'lxml', 'networkx', 'torch', 'pydantic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_every_sample_is_read_whole(shared):
    counts = {}
    for folder in sorted((shared / "data/samples").iterdir()):
        documents = read(folder)
        counts[folder.name] = len(documents)
        for document in documents:
            assert document.text
            for mention in (*document.entities, *(event.trigger for event in document.events)):
                assert " ".join(document.text[a:b] for a, b in mention.spans) == mention.text
    # Counted with grep.
    expected = {"bioc": 134, "brat": 20, "jats": 3, "pubannotation": 4, "pubmed": 178}
    assert counts == expected | {"pubtator": 653}
