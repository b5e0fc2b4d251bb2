"""`neuevent view`."""

import logging
from pathlib import Path

import click

from neuevent.cli import judging
from neuevent.cli.options import EXISTING, NEW
from neuevent.errors import InputError
from neuevent.formats import INPUT_FORMATS, read_documents

logger = logging.getLogger(__name__)


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=EXISTING)
@click.option("-o", "--output", type=NEW, required=True, metavar="FILE.html", help="The page.")
@click.option("--gold", type=EXISTING, help="Mark right, spurious and missed events by this gold.")
@click.option(
    "--task",
    type=click.Choice(["1", "2"]),
    default="1",
    show_default=True,
    help="With 2, an event is right only if its sites and locations are.",
)
@judging.matching
@click.option("--input-format", type=click.Choice([*INPUT_FORMATS]), help="The default is by file.")
@click.option("--encoding", default="utf-8", show_default=True, help="The encoding of INPUT.")
def command(
    inputs: tuple[Path, ...],
    output: Path,
    gold: Path | None,
    task: str,
    matching: str,
    input_format: str | None,
    encoding: str,
) -> None:
    """Draw the events of INPUT over their text, as one offline HTML page.

    INPUT is annotated already: the output of `neuevent predict`, or a corpus.
    """
    from neuevent.syntax.sentences import sentence_spans
    from neuevent.viewer import render

    if output.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("the file name must end in .html", param_hint="--output")
    skipped: list[InputError] = []
    if gold is None:
        judging.refuse_given("task", "matching", reason="needs --gold")
        references = None
        documents = list(
            read_documents(inputs, format=input_format, encoding=encoding, on_error=skipped.append)
        )
    else:
        judging.refuse_given("input_format", "encoding", reason="does not go with --gold")
        references = judging.read_gold(gold)
        documents = [d for path in inputs for d in judging.read_predicted(path, references)]

    for error in skipped:
        logger.warning("skipped %s", error)
    if not documents:
        raise click.ClickException("found no documents to draw")
    if gold is None and not any(document.events for document in documents):
        logger.warning("the input holds no events; run `neuevent predict` on it first")
    page = render(documents, references, task=task, matching=matching, split=sentence_spans)
    output.write_text(page, "utf-8", errors="replace")
    logger.info("Wrote %s; documents: %d", output, len(documents))
    if skipped:
        raise click.ClickException(f"inputs that could not be read: {len(skipped)}")
