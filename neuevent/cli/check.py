"""`neuevent check`."""

from pathlib import Path

import click

from neuevent.cli import files
from neuevent.formats.survey import Survey


@click.command()
@files.inputs
@files.input_format
@files.encoding
def command(inputs: tuple[Path, ...], input_format: str | None, encoding: str) -> None:
    """List every problem in a corpus with its file and line, and print its counts and schema.

    The exit status is 1 if there are problems.
    """
    from neuevent.annotation.schema import Schema

    survey = Survey(report=lambda problem: click.echo(str(problem)))
    schema = Schema.learn(survey.read(inputs, input_format, encoding))
    if survey.problems:
        click.echo()
    click.echo(f"{survey.table()}\n\nSchema\n{schema}")
    if survey.problems:
        raise click.ClickException(f"problems found: {survey.problems:,}")
    click.echo("\nNo problems found.")
