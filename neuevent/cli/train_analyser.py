from pathlib import Path

import click

from neuevent.cli import options
from neuevent.cli.options import EXISTING


@click.command()
@click.argument("treebank", type=EXISTING)
@click.option("-o", "--output", type=options.NEW, required=True, help="The directory to write.")
@click.option("--devel", type=EXISTING, help="A treebank to score after each epoch.")
@click.option("--proteins", type=EXISTING, multiple=True, help="A corpus of protein mentions.")
@click.option("--devel-proteins", type=EXISTING, help="Protein mentions to score.")
@click.option(
    "--auxiliary-treebank", type=EXISTING, multiple=True, help="A treebank in another scheme."
)
@click.option(
    "--auxiliary-proteins", type=EXISTING, multiple=True, help="Mentions by other guidelines."
)
@click.option("--epochs", type=click.IntRange(1), default=24, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@options.device
@options.resume_training
def command(
    treebank: Path,
    output: Path,
    devel: Path | None,
    proteins: tuple[Path, ...],
    devel_proteins: Path | None,
    auxiliary_treebank: tuple[Path, ...],
    auxiliary_proteins: tuple[Path, ...],
    epochs: int,
    seed: int,
    device: str,
    resume: bool,
) -> None:
    """Train the tagger, parser and protein recogniser from a CoNLL-U TREEBANK."""
    if (auxiliary_proteins or devel_proteins) and not proteins:
        raise click.UsageError("--auxiliary-proteins and --devel-proteins need --proteins")

    from neuevent.learning.checkpoints import Run
    from neuevent.learning.devices import choose_device
    from neuevent.syntax.supervision import Mentions, Treebank
    from neuevent.syntax.training import train_analyser

    analyser = train_analyser(
        [Treebank.read(path) for path in (treebank, *auxiliary_treebank)],
        [Mentions.read(paths) for paths in (proteins, auxiliary_proteins) if paths],
        output,
        devel=Treebank.read(devel) if devel else None,
        devel_mentions=Mentions.read([devel_proteins]) if devel_proteins else None,
        epochs=epochs,
        device=choose_device(device),
        seed=seed,
        checkpoints=Run.beside(output),
        resume=resume,
    )
    for name, score in analyser.scores.items():
        click.echo(f"{name}\t{score:.2f}")
