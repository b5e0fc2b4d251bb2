"""`neuevent train`."""

import logging
from pathlib import Path

import click

from neuevent.batch.interpreter import collect_rarely
from neuevent.cli import files, options

logger = logging.getLogger(__name__)


@click.command()
@click.argument("config")
@click.argument("overrides", metavar="[KEY=VALUE]...", nargs=-1)
@click.option(
    "--data",
    type=options.EXISTING,
    multiple=True,
    required=True,
    metavar="DIR",
    help="A corpus, with train/ and perhaps devel/. May be given more than once.",
)
@click.option(
    "-o",
    "--output",
    type=options.NEW,
    required=True,
    metavar="MODEL",
    help="The directory to write.",
)
@options.device
@files.encoding
@options.resume_training
def command(
    config: str,
    overrides: tuple[str, ...],
    data: tuple[Path, ...],
    output: Path,
    device: str,
    encoding: str,
    resume: bool,
) -> None:
    """Train a model, and print its scores on the devel set.

    CONFIG is a YAML file or a packaged name, such as linear. KEY=VALUE overrides it, with dots
    for nesting: classifier.epochs=5.
    """
    from neuevent.learning.checkpoints import Run
    from neuevent.model.config import parse_overrides
    from neuevent.model.training import train
    from neuevent.storage import check_replaceable

    collect_rarely()
    check_replaceable(output, "model")
    run = Run(Run.beside(output))
    model = train(
        config,
        data,
        overrides=parse_overrides(overrides),
        device=device,
        encoding=encoding,
        checkpoints=run.folder,
        resume=resume,
    )
    model.save(output)
    run.finish()
    click.echo(model.report)
    logger.info("Wrote %s", output)
