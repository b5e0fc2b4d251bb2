"""`neuevent explain`."""

from pathlib import Path

import click

from neuevent.annotation.document import Document
from neuevent.cli import files, options
from neuevent.formats.printout import harmless


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1, type=files.INPUT)
@click.option("--text", multiple=True, help="A text to read, in place of files.")
@options.model
@click.option("--event", "events", multiple=True, metavar="ID", help="Only this event, such as E2.")
@click.option(
    "--features",
    type=click.IntRange(0),
    default=5,
    show_default=True,
    help="How many to show for each decision.",
)
@click.option("--trees", is_flag=True, help="Print the decision trees of the grouping deprojector.")
@files.input_format
@files.encoding
@options.trust_code
@options.device
def command(
    inputs: tuple[Path, ...],
    text: tuple[str, ...],
    model: Path | None,
    events: tuple[str, ...],
    features: int,
    trees: bool,
    input_format: str | None,
    encoding: str,
    trust_code: bool,
    device: str,
) -> None:
    """Show each event's dependency paths, and the features that weighed most."""
    if not (inputs or text or trees):
        raise click.UsageError('give an INPUT, or --text "a sentence"')

    from neuevent.deprojection.grouping import describe_trees
    from neuevent.model.directory import load
    from neuevent.model.explanation import explain

    loaded = load(model, device, trust_code=trust_code)
    if trees:
        click.echo(describe_trees(loaded.knowledge) or "This model's deprojector has no trees.")
    reading = files.Reading(inputs, input_format, encoding, answers=False)
    for documents in ([Document(str(n), one) for n, one in enumerate(text, 1)], reading):
        for document in documents:
            found = [
                e for e in explain(loaded, document, features) if not events or e.event.id in events
            ]
            blocks = [f"{document.id} {one.event.id}: {one}\n" for one in found]
            click.echo(harmless("\n".join(blocks) or f"{document.id}: no events\n"))
    reading.finish()
