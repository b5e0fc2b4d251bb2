"""`neuevent deproject`."""

from pathlib import Path

import click

from neuevent.cli import files, options
from neuevent.formats import open_output


@click.command()
@click.argument("gold", type=options.EXISTING)
@options.model
@files.output
@files.format
@files.encoding
@files.overwrite
@options.trust_code
@options.device
def command(
    gold: Path,
    model: Path | None,
    output: Path | None,
    format: str | None,
    encoding: str,
    overwrite: bool,
    trust_code: bool,
    device: str,
) -> None:
    """Project the events of GOLD to a graph, and rebuild them with the model's deprojector."""
    reading = files.Reading([gold], None, encoding, answers=True)
    with open_output(output, format, overwrite=overwrite, inputs=[gold]) as writer:
        from neuevent.model.directory import load

        for document in load(model, device, trust_code=trust_code).deproject(reading):
            writer.write(document)
    reading.finish()
