"""`neuevent convert`."""

import logging
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from neuevent.annotation.document import Document
from neuevent.cli import files
from neuevent.formats import OUTPUT_FORMATS, open_output, output_format
from neuevent.formats.losses import losses

logger = logging.getLogger(__name__)


@click.command()
@files.inputs
@files.output
@files.format
@files.input_format
@files.encoding
@files.overwrite
def command(
    inputs: tuple[Path, ...],
    output: Path | None,
    format: str | None,
    input_format: str | None,
    encoding: str,
    overwrite: bool,
) -> None:
    """Write documents and their annotation in another format, and say what it cannot hold.

    An INPUT is a file, a folder, a .tar.gz, or - for standard input.
    """
    format = output_format(output, format)
    reading = files.Reading(inputs, input_format, encoding, answers=True)
    lost: Counter[str] = Counter()
    written = 0
    with open_output(output, format, overwrite=overwrite, inputs=inputs) as writer:
        for document in reading:
            needs_sentences = OUTPUT_FORMATS[format].needs_sentences
            writer.write(_with_sentences(document) if needs_sentences else document)
            lost += losses(document, format)
            written += 1
    if lost and format != "printout":
        lines = [f"\n  {kind}: {count:,}" for kind, count in lost.items()]
        logger.warning("The %s format cannot hold%s", format, "".join(lines))
    if output is not None:
        logger.info("Wrote %s; documents: %s", output, f"{written:,}")
    reading.finish()


def _with_sentences(document: Document) -> Document:
    if document.sentences or not document.events:
        return document
    from neuevent.syntax.sentences import sentence_spans

    return replace(document, sentences=sentence_spans(document))
