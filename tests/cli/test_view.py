import pytest
from click.testing import CliRunner

from neuevent.cli import main
from tests.viewer.test_page import passages_of


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "corpus"
    folder.mkdir()
    (folder / "a.txt").write_text("TRAF2 binds. So it goes.")
    (folder / "a.a1").write_text("T1\tProtein 0 5\tTRAF2\n")
    (folder / "a.a2").write_text("T2\tBinding 6 11\tbinds\nE1\tBinding:T2 Theme:T1\n")
    return folder


def view(arguments):
    return CliRunner().invoke(main, ["view", *arguments.split()], catch_exceptions=False)


def written(corpus):
    return passages_of((corpus.parent / "page.html").read_text("utf-8"))


def test_sentences_and_verdicts(corpus):
    (corpus.parent / "a.a2").touch()
    assert view("a.a2 --gold corpus -o page.html").exit_code == 0
    first, second = written(corpus)
    assert (first["text"], second["text"]) == ("TRAF2 binds.", "So it goes.")
    assert [event["verdict"] for event in first["events"]] == ["missed"]


def test_a_bad_document_is_reported_and_the_rest_are_drawn(corpus):
    (corpus / "b.txt").write_text("Short.")
    (corpus / "b.a1").write_text("T1\tProtein 0 5\tTRAF2\n")
    result = view("corpus -o page.html")
    assert result.exit_code == 1
    assert "b.a1:1" in result.stderr
    assert len(written(corpus)) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("-o corpus/a.txt", "must end in .html"), ("-o page.html --task 2", "--task needs --gold")],
)
def test_mistakes(corpus, arguments, message):
    result = view(f"corpus {arguments}")
    assert result.exit_code == 2
    assert message in result.stderr
