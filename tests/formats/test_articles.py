"""PubMed XML and JATS."""

import gzip
import io
import shutil
from xml.etree import ElementTree

import pytest

from neuevent.errors import InputError
from neuevent.formats import read_documents
from tests.examples import citation, jats, pubmed, write


def read(folder, content, **options):
    return list(read_documents(write(folder, {"a.xml": content}), **options))


def passages(document):
    return [(s.name, document.text[s.start : s.end]) for s in document.sections]


def test_structured_abstracts_and_inline_markup(tmp_path):
    abstract = (
        '<AbstractText Label="RESULTS">The <i>β</i>\n\t\t<sub>2</sub> receptor\n  binds.'
        "</AbstractText>"
        '<AbstractText Label="EMPTY"/><CopyrightInformation>© Us</CopyrightInformation>'
    )
    (document,) = read(tmp_path, pubmed(citation(5, "Ca<sup>2+</sup> &amp; p53", abstract)))
    assert passages(document) == [
        ("title", "Ca2+ & p53"),
        ("abstract: results", "The β2 receptor binds."),
    ]


def deletion(*pmids):
    listed = "".join(f'<PMID Version="1">{pmid}</PMID>' for pmid in pmids)
    return f"<DeleteCitation>{listed}</DeleteCitation>"


UPDATE = pubmed(
    citation(1, "Old", ""),
    citation(2, "Withdrawn", ""),
    citation(3, "First version", ""),
    citation(1, "Revised", ""),
    citation(3, "Second version", "", 2),
    deletion(2, 77),
)
CURRENT = ["First version", "Revised", "Second version"]


def test_an_update_file(tmp_path, caplog):
    documents = read(tmp_path, UPDATE)
    assert [document.text for document in documents] == CURRENT
    assert [document.metadata.get("version") for document in documents] == [None, None, "2"]
    assert caplog.messages == [
        "Left out citations that a later PubMed record revises: 1",
        "Left out citations that PubMed lists as deleted: 1",
    ]


def test_an_update_file_from_a_pipe(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(UPDATE.encode()))))
    assert [document.text for document in read_documents("-")] == CURRENT


@pytest.mark.parametrize("given", ["folder", "files", "archive"])
def test_updates_apply_to_earlier_files(tmp_path, given):
    files = {
        "n1.xml.gz": gzip.compress(pubmed(*(citation(n, "Old", "") for n in range(1, 5))).encode()),
        "n2.xml": pubmed(citation(1, "Revised", ""), deletion(2, 3)),
        "n3.xml": pubmed(citation(3, "Restored", ""), citation(5))[:-170],
        "n4.txt": "Prose.",
    }
    folder = write(tmp_path / "pubmed", files).parent
    inputs = {
        "folder": folder,
        "files": [folder / name for name in files],
        "archive": shutil.make_archive(tmp_path / "all", "gztar", folder),
    }
    errors = []
    documents = [(d.id, d.text) for d in read_documents(inputs[given], on_error=errors.append)]
    assert documents == [("4", "Old"), ("1", "Revised"), ("3", "Restored"), ("n4", "Prose.")]
    assert len(errors) == 1


def test_titles_of_books_and_in_other_languages(tmp_path):
    book = (
        "<PubmedBookArticle><BookDocument><PMID>3</PMID><Book><BookTitle>A book</BookTitle></Book>"
        "</BookDocument></PubmedBookArticle>"
    )
    dutch = citation(4, "", "").replace("<Abs", "<VernacularTitle>Eiwit</VernacularTitle><Abs")
    assert [document.text for document in read(tmp_path, pubmed(book, dutch))] == [
        "A book",
        "Eiwit",
    ]


def test_a_citation_without_a_pmid_is_skipped(tmp_path):
    errors = []
    documents = read(tmp_path, pubmed(citation(""), citation(2)), on_error=errors.append)
    assert [document.id for document in documents] == ["2"]
    assert str(*errors).endswith("a.xml:3: the citation has no PMID")


def test_half_a_citation_is_not_a_document(tmp_path):
    whole, errors = pubmed(citation(1), citation(2)), []
    documents = read(tmp_path, whole[: whole.rindex("STAT3")], on_error=errors.append)
    assert [document.id for document in documents] == ["1"]
    assert "a.xml:9: not valid XML" in str(*errors)


def test_a_search_with_no_results(tmp_path):
    assert read(tmp_path, pubmed()) == []


def test_full_text_keeps_only_prose(tmp_path):
    body = """
    <p>Opening.</p>
    <sec><label>2</label><title>Results</title>
      <p>p53<sup><xref ref-type="bibr">12</xref></sup> binds<fig><label>Fig. 1</label><caption>
        <title>A figure.</title><p>Its legend.</p></caption></fig> MDM2 [<xref>3</xref>].</p>
      <sec><title>NF-&kappa;B</title>
        <p>NF-<inline-formula><alternatives><tex-math>\\kappa</tex-math><mml:math><mml:mi>κ</mml:mi>
          </mml:math></alternatives></inline-formula>B rises as<disp-formula>x = y</disp-formula>so:
          <list><list-item><p>One.</p></list-item><list-item><p>Two.</p></list-item></list></p>
        <table-wrap><caption><p>Genes.</p></caption><table><tr><td><p>AKT1</p></td></tr></table>
          <table-wrap-foot><p>n = 3</p></table-wrap-foot></table-wrap>
      </sec>
    </sec>"""
    rest = (
        "<back><ref-list><title>References</title><ref><article-title>Cited</article-title></ref>"
        "</ref-list></back><floats-group><fig><caption><p>Floating.</p></caption></fig>"
        "</floats-group><sub-article><body><p>A review.</p></body></sub-article>"
    )
    (document,) = read(tmp_path, jats(body, rest))
    assert passages(document)[2:] == [
        ("body", "Opening."),
        ("results", "Results"),
        ("results", "p53 binds MDM2 [3]."),
        ("figure", "A figure."),
        ("figure", "Its legend."),
        ("results", "NF-κB"),
        ("results", "NF-κB rises as so:"),
        ("results", "One."),
        ("results", "Two."),
        ("table caption", "Genes."),
        ("figure", "Floating."),
    ]


def test_a_set_of_articles(tmp_path):
    article = jats(doctype="").replace('"pmid">101', '"pmc">7')
    documents = read(tmp_path, f"<pmc-articleset>{article}{jats(doctype='')}</pmc-articleset>")
    assert [document.id for document in documents] == ["PMC7", "101"]


@pytest.mark.parametrize("through_dtd", [False, True])
def test_entities_load_no_file(tmp_path, through_dtd):
    write(tmp_path, {"secret": "hidden words", "own.dtd": '<!ENTITY x "hidden words">'})
    declaration = f'[<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]'
    if through_dtd:
        declaration = f'[<!ENTITY % d SYSTEM "{(tmp_path / "own.dtd").as_uri()}"> %d;]'
    with pytest.raises(InputError) as error:
        read(tmp_path, jats("<p>&x;</p>", doctype=f"<!DOCTYPE article {declaration}>"))
    assert "hidden" not in str(error.value)


def test_entities_are_not_multiplied(tmp_path):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    with pytest.raises(InputError):
        read(
            tmp_path, jats("<p>&e12;</p>", doctype=f'<!DOCTYPE article [<!ENTITY e0 "a">{levels}]>')
        )


def test_deep_nesting_is_refused(tmp_path):
    with pytest.raises(InputError, match="depth"):
        read(tmp_path, jats("<sec>" * 5000 + "</sec>" * 5000))


def test_pubmed_agrees_with_a_plain_parse(shared):
    path = shared / "data/samples/pubmed/pubmedsample18n0001.xml.gz"
    with gzip.open(path) as file:
        citations = ElementTree.parse(file).findall("*/MedlineCitation")
    for document, element in zip(read_documents(path), citations, strict=True):
        parts = [
            element.find("Article/ArticleTitle"),
            *element.findall("Article/Abstract/AbstractText"),
        ]
        expected = "".join(text for part in parts for text in part.itertext())
        expected = expected or element.findtext("Article/VernacularTitle")
        assert document.id == element.findtext("PMID")
        assert "".join(document.text.split()) == "".join(expected.split())


def test_real_full_texts_have_every_plain_paragraph_and_no_reference(shared):
    for path in (shared / "data/samples/jats").glob("*.nxml"):
        (document,) = read_documents(path)
        lines, tree = document.text.split("\n"), ElementTree.parse(path)
        inline = {"italic", "bold", "sub", "xref"}
        plain = [p for p in tree.findall("body//sec/p") if {c.tag for c in p} <= inline]
        assert len(plain) > 10
        squeezed = {"".join(line.split()) for line in lines}
        assert all("".join("".join(p.itertext()).split()) in squeezed for p in plain)
        assert not any(title.text in lines for title in tree.findall("back//article-title"))
