"""`neuevent predict`."""

import click

from neuevent.annotation.confidence import at_least
from neuevent.cli import files, options
from neuevent.formats import open_output


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, type=files.INPUT)
@options.model
@files.output
@files.format
@files.input_format
@files.encoding
@files.overwrite
@click.option("--text", multiple=True, help="A text to read, in place of files.")
@click.option("--min-confidence", type=click.FloatRange(0, 1), default=0)
@options.device
def command(
    inputs, model, output, format, input_format, encoding, overwrite, text, min_confidence, device
):
    """Find the events in each INPUT."""
    reading = files.Reading(inputs, input_format, encoding, answers=False)
    with open_output(output, format, overwrite=overwrite, inputs=inputs) as writer:
        from neuevent.model.directory import load

        for document in load(model, device).pipe(text or reading):
            writer.write(at_least(document, min_confidence))
    reading.finish()
