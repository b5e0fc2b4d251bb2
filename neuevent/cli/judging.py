"""What the commands that hold answers against gold have in common."""

import logging
from collections.abc import Sequence
from pathlib import Path

import click
from click.core import ParameterSource

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.formats import read_documents
from neuevent.formats.sources import find_sources
from neuevent.formats.standoff import read_answers
from neuevent.scoring import MATCHINGS, TASKS

logger = logging.getLogger(__name__)

task = click.option(
    "--task",
    type=click.Choice([*TASKS]),
    default="1",
    show_default=True,
    help="1: events. 2: with sites and locations. 3: modifiers. full: all of these.",
)
matching = click.option(
    "--matching",
    type=click.Choice([*MATCHINGS]),
    default="approximate-recursive",
    show_default=True,
    help="When an answer counts as a gold event.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def refuse_given(*options: str, reason: str) -> None:
    """Stop if the user set an option that would have no effect."""
    for name in options:
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name.replace('_', '-')} {reason}")


def read_gold(path: Path) -> list[Document]:
    gold = list(read_documents(path))
    if not any(document.events for document in gold):
        raise InputError(path, "holds no gold events; give a corpus with its .a2 or .ann files")
    return gold


def read_predicted(path: Path, gold: Sequence[Document]) -> list[Document]:
    """`.a2` answers need no text of their own. Any other format brings it."""
    if any(".a2" in source.companions for source in find_sources(path)):
        answers = list(read_answers(path, gold).values())
    else:
        answers = list(read_documents(path))
        if not any(document.events for document in answers):
            logger.warning("%s holds no events", path)
    if {document.id for document in gold}.isdisjoint(document.id for document in answers):
        raise InputError(path, "holds no answers for any of the gold documents")
    return answers
