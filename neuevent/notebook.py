"""Makes documents draw themselves in Jupyter. The package's `__init__` calls `install`."""

from neuevent.annotation.document import Document


def install() -> None:
    Document.html_view = _html


def _html(document: Document) -> str:
    # Imported on first use, since most programs never show a document.
    from neuevent.syntax.sentences import sentence_spans
    from neuevent.viewer import notebook_html

    return notebook_html(document, sentence_spans)
