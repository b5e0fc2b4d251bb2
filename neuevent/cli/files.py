"""The options and error handling of commands that stream documents from inputs to an output."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.formats import INPUT_FORMATS, OUTPUT_FORMATS, read_documents

INPUT = click.Path(exists=True, allow_dash=True, path_type=Path)

inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=INPUT)
input_format = click.option(
    "--input-format",
    type=click.Choice([*INPUT_FORMATS]),
    help="The default follows from each file's content and name.",
)
encoding = click.option(
    "--encoding", default="utf-8", show_default=True, help="For files that do not declare theirs."
)
output = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="OUT",
    help="A folder, or a .jsonl, .tsv, .graphml or .tar.gz file. The default is to print.",
)
format = click.option(
    "--format", type=click.Choice([*OUTPUT_FORMATS]), help="The default follows from OUT's name."
)
overwrite = click.option("--overwrite", is_flag=True, help="Replace earlier results in OUT.")


class Reading:
    """Documents from the inputs. A bad one is reported and skipped, and `finish` then fails."""

    def __init__(
        self, inputs: Sequence[Path], format: str | None, encoding: str, *, answers: bool
    ) -> None:
        self._skipped = 0
        self.documents = read_documents(
            inputs, format=format, answers=answers, encoding=encoding, on_error=self.skip
        )

    def __iter__(self) -> Iterator[Document]:
        empty = True
        for document in self.documents:
            empty = False
            yield document
        if empty:
            self.nothing_written()

    def nothing_written(self) -> None:
        if self._skipped:
            # Raised within the caller's `open_output`, this leaves earlier results in place.
            raise click.exceptions.Exit(1)

    def finish(self) -> None:
        """Call when the output is complete."""
        if self._skipped:
            message = f"documents or files skipped: {self._skipped:,}; the rest were written"
            raise click.ClickException(message)

    def skip(self, error: InputError | str) -> None:
        self._skipped += 1
        click.echo(f"Error: {error}", err=True)
