"""`neuevent compare`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from neuevent import scoring
from neuevent.cli import judging
from neuevent.cli.options import EXISTING


@click.command()
@click.argument("gold", type=EXISTING)
@click.argument("a", type=EXISTING)
@click.argument("b", type=EXISTING)
@judging.task
@judging.matching
@judging.as_json
def command(gold: Path, a: Path, b: Path, task: str, matching: str, as_json: bool) -> None:
    """Test whether answers A and B differ on GOLD by more than chance."""
    documents = judging.read_gold(gold)
    scorer = scoring.Scorer(documents, task, matching)
    first, second = (scorer.score(judging.read_predicted(path, documents)) for path in (a, b))
    comparisons = {"total": scoring.compare(first, second)}
    if first.symmetric_types:
        comparisons["symmetric"] = scoring.compare(first.symmetric, second.symmetric)
    if as_json:
        click.echo(json.dumps({name: asdict(c) for name, c in comparisons.items()}, indent=1))
        return
    click.echo(f"A: {a}\nB: {b}\n{scorer.measure}")
    for name, comparison in comparisons.items():
        click.echo(f"\n{name.capitalize()}\n{comparison}")
