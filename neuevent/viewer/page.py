"""The page around the passages."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import jinja2

from neuevent.annotation.document import Document, Span
from neuevent.annotation.evidence import sentences_or_lines
from neuevent.errors import NeueventError
from neuevent.scoring import Scorer
from neuevent.scoring.pairing import by_id
from neuevent.viewer.passages import passages
from neuevent.viewer.verdicts import with_missed_events

logger = logging.getLogger(__name__)

Splitter = Callable[[Document], Sequence[Span]]
EVENT_TASKS = ("1", "2")


def render(
    documents: Iterable[Document],
    gold: Iterable[Document] | None = None,
    *,
    task: str = "1",
    matching: str = "approximate-recursive",
    split: Splitter = sentences_or_lines,
    controls: bool = True,
) -> str:
    """The HTML page. With `gold`, it marks events as right, spurious or missed.

    `split` finds the sentences of documents that have none.
    """
    if str(task) not in EVENT_TASKS:
        raise NeueventError(f"the viewer judges events, so its task is 1 or 2, not {task!r}")
    references = by_id(gold or (), "gold")
    scorer = Scorer(references.values(), task, matching)
    shown, unjudged = [], 0
    for document in documents:
        verdicts: dict[str, str] = {}
        if document.id in references:
            judgement = scorer.judge(document)
            document, verdicts = with_missed_events(document, references[document.id], judgement)
        else:
            unjudged += 1
        sentences = document.sentences or split(document)
        shown.append({"id": document.id, "passages": passages(document, sentences, verdicts)})
    if gold is not None and unjudged:
        logger.warning("documents that have no gold are shown without verdicts: %d", unjudged)
    measure = scorer.measure if references else None
    return _template("page.html").render(documents=shown, measure=measure, controls=controls)


def notebook_html(document: Document, split: Splitter = sentences_or_lines) -> str:
    """The page in a frame, which keeps its styles and scripts apart from the notebook's."""
    page = render([document], split=split, controls=False)
    return _template("frame.html").render(page=page, name=document.id)


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("neuevent.viewer"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template(name)
