"""`neuevent predict`."""

import errno
import io
import logging
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import click

from neuevent.batch.inputs import estimated_documents, input_digest
from neuevent.batch.job import prepare
from neuevent.batch.run import run
from neuevent.batch.shard import WorkerError
from neuevent.cli import files, options
from neuevent.cli.progress import progress
from neuevent.formats import open_output, output_format
from neuevent.formats.destinations import is_stream
from neuevent.formats.sources import STDIN

logger = logging.getLogger(__name__)

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _type_pairs(
    context: click.Context, parameter: click.Parameter, values: tuple[str, ...]
) -> dict[str, str]:
    pairs = {}
    for value in values:
        old, _, new = value.rpartition("=")
        if not (old and new):
            raise click.BadParameter(f"{value!r} is not OLD=NEW, as in Gene=Protein")
        pairs[old] = new
    return pairs


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, type=files.INPUT)
@click.option("--text", "texts", multiple=True, help="A text to read. May be repeated.")
@options.model
@files.output
@files.format
@files.input_format
@files.encoding
@files.overwrite
@click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="P",
    help="Leave out events that are less probable than this.",
)
@click.option(
    "--entity-type",
    "entity_types",
    multiple=True,
    callback=_type_pairs,
    metavar="OLD=NEW",
    help="Take given entities of type OLD for the model's type NEW. May be repeated.",
)
@options.device
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Worker processes. The default is one for each usable core, or a few for a GPU.",
)
@click.option("--resume", is_flag=True, help="Go on with an interrupted run, if OUT has one.")
@click.option("--scheduler", metavar="ADDRESS", help="Predict on the workers of a Dask cluster.")
@options.trust_code
def command(
    inputs: tuple[Path, ...],
    texts: tuple[str, ...],
    model: Path | None,
    output: Path | None,
    format: str | None,
    input_format: str | None,
    encoding: str,
    overwrite: bool,
    min_confidence: float,
    entity_types: dict[str, str],
    device: str,
    jobs: int | None,
    resume: bool,
    scheduler: str | None,
    trust_code: bool,
) -> None:
    """Find the events in each INPUT.

    An INPUT is a file, a folder, a .tar.gz, or - for standard input, which is the default when
    something is piped in.
    """
    if not (inputs or texts):
        if not _stdin_is_piped():
            raise click.UsageError("give an INPUT or --text, or pipe a text in")
        inputs = (Path(STDIN),)
    if resume and is_stream(output):
        raise click.UsageError("--resume needs a file or folder to write to; name one with -o")
    if jobs and scheduler:
        raise click.UsageError("--jobs is for this machine; a cluster has its own workers")
    format = output_format(output, format)
    reading = files.Reading(inputs, input_format, encoding, answers=False)

    with _stopping(resumable=not is_stream(output)), ExitStack() as stack:
        checkpoint = None
        if output is not None and not is_stream(output):
            from neuevent.batch.checkpoint import open_checkpoint

            opened = open_checkpoint(output, resume=resume, overwrite=overwrite)
            checkpoint = stack.enter_context(opened)
        scratch = checkpoint.scratch if checkpoint else None
        writer = stack.enter_context(
            open_output(
                output, format, overwrite=overwrite or resume, inputs=inputs, scratch=scratch
            )
        )
        job = prepare(
            model,
            device="cpu" if scheduler else device,
            trust_code=trust_code,
            entity_types=entity_types,
            min_confidence=min_confidence,
            format=format,
        )
        if scheduler and device == "cuda":  # which only the workers need to have
            job = replace(job, device=device)
        if checkpoint:
            facts = {
                "the model or the version of neuevent": job.fingerprint,
                "--format": format,
                "--input-format": input_format,
                "--encoding": encoding,
                "--min-confidence": min_confidence,
                "--entity-type": entity_types,
                "--device": job.device,
                "the input": input_digest(inputs, texts),
            }
            checkpoint.begin(facts, resume)
            if resume:
                logger.info("Resuming" if checkpoint.has_work else "Nothing to resume; starting")
        estimate = partial(estimated_documents, inputs, input_format, encoding)
        written = run(
            job,
            chain(texts, reading.documents),
            writer,
            checkpoint=checkpoint,
            jobs=jobs,
            scheduler=scheduler,
            on_error=reading.skip,
            on_progress=stack.enter_context(progress(estimate, printing=is_stream(output))),
        )
        if not written:
            if checkpoint:
                checkpoint.discard()
            reading.nothing_written()
    if checkpoint:
        logger.info("Wrote %s; documents: %s", output, f"{written:,}")
    reading.finish()


def _stdin_is_piped() -> bool:
    """A terminal and /dev/null are both character devices."""
    try:
        return sys.stdin is not None and not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)
    except io.UnsupportedOperation:  # a stream in memory
        return True


@contextmanager
def _stopping(resumable: bool) -> Iterator[None]:
    """One message for whatever ends a run through no mistake in the command."""
    advice = ". To go on, run the same command with --resume" if resumable else ""
    try:
        yield
    except KeyboardInterrupt:
        click.echo(f"Interrupted{advice}", err=True)
        raise click.exceptions.Exit(130) from None
    except WorkerError as error:
        raise click.ClickException(f"{error}{advice}") from error
    except MemoryError as error:
        raise click.ClickException(f"memory ran out; use fewer --jobs{advice}") from error
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise click.ClickException(f"no room for the output ({error.strerror}){advice}") from error
