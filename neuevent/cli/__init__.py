"""The `neuevent` command. Each subcommand is a module that imports torch only when it runs."""

import logging
from importlib import import_module
from typing import Any

import click

from neuevent.errors import NeueventError

COMMANDS = [
    "predict",
    "train",
    "evaluate",
    "compare",
    "view",
    "convert",
    "check",
    "explain",
    "deproject",
    "train-analyser",
]


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of stdout has gone
        except (NeueventError, OSError) as error:
            raise click.ClickException(str(error)) from error


class StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        click.echo(prefix + record.getMessage(), err=True)


@click.group(cls=Commands)
@click.version_option(package_name="neuevent")
def main() -> None:
    """Find nested events in biomedical text."""
    logger = logging.getLogger("neuevent")
    logger.handlers = [StderrHandler()]
    logger.setLevel(logging.INFO)
