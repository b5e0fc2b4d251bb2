"""Options that several commands share."""

from pathlib import Path

import click

EXISTING = click.Path(exists=True, path_type=Path)
NEW = click.Path(path_type=Path)

device = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda"]),
    default="auto",
    help="Where to compute. The default is a GPU if there is one.",
)
model = click.option(
    "-m", "--model", type=EXISTING, help="A model directory. The default is the shipped model."
)
trust_code = click.option(
    "--trust-code", is_flag=True, help="Let the model import the custom encoder that it names."
)
resume_training = click.option(
    "--resume", is_flag=True, help="Go on from the last epoch of an interrupted run."
)
