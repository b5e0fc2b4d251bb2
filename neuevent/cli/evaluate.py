"""`neuevent evaluate`."""

import json
import logging
from pathlib import Path

import click

from neuevent import scoring
from neuevent.cli import judging
from neuevent.cli.options import EXISTING, NEW
from neuevent.formats import read_documents

logger = logging.getLogger(__name__)


@click.command()
@click.argument("gold", type=EXISTING)
@click.argument("predicted", type=EXISTING)
@judging.task
@judging.matching
@judging.as_json
@click.option("--entities", is_flag=True, help="Score the given entities instead, by exact span.")
@click.option(
    "--curve",
    type=NEW,
    metavar="FILE.svg",
    help="Also draw precision against recall, and report calibration. Needs JSONL answers.",
)
def command(
    gold: Path,
    predicted: Path,
    task: str,
    matching: str,
    as_json: bool,
    entities: bool,
    curve: Path | None,
) -> None:
    """Score PREDICTED against GOLD as the BioNLP shared tasks do.

    PREDICTED is a folder or .tar.gz of .a2 files, or a JSONL file.
    """
    if curve and curve.suffix.lower() != ".svg":
        raise click.BadParameter("the file name must end in .svg", param_hint="--curve")
    if entities:
        judging.refuse_given("task", "matching", "curve", reason="does not go with --entities")
        documents = list(read_documents(gold))
        scores = scoring.evaluate_entities(documents, judging.read_predicted(predicted, documents))
    else:
        documents = judging.read_gold(gold)
        scorer = scoring.Scorer(documents, task, matching)
        answers = scorer.answers_in_order(judging.read_predicted(predicted, documents))
        scores = scorer.score(answers)
        if curve:
            points = scoring.precision_recall_curve(scorer, answers)
            curve.write_text(scoring.curve_svg(points, scorer.measure), "utf-8")
            if judged := scoring.judged_confidences(scorer, answers):
                error = scoring.expected_calibration_error(judged)
                logger.info("Expected calibration error: %.3f", error)
    click.echo(json.dumps(scores.as_dict(), indent=1) if as_json else scores.table())
