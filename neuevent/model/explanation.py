"""Why a model found each event: dependency paths, and the named features that weighed most."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from neuevent.annotation.document import Document, Event
from neuevent.annotation.graph import NONE
from neuevent.arrays import ints
from neuevent.deprojection.events import annotated
from neuevent.features.columns import Columns
from neuevent.features.frames import Candidates, Frame
from neuevent.learning.calibration import sigmoid
from neuevent.model.model import Model
from neuevent.stages.judge import Judge
from neuevent.stages.verdicts import YES, Verdicts
from neuevent.syntax.tokens import has_tokens


@dataclass(frozen=True)
class Decision:
    """One classifier's choice. Weights are on the choice's lead over "nothing"."""

    stage: str
    words: list[str]
    choice: str
    probability: float
    features: list[tuple[float, str]]  # the heaviest first
    encoder: float | None  # the encoder's part in the lead

    def __str__(self) -> str:
        lines = [f"{self.stage} ({', '.join(self.words)}): {self.choice}, {self.probability:.2f}"]
        weights = [
            *([] if self.encoder is None else [(self.encoder, "the encoder")]),
            *self.features,
        ]
        return "\n".join([*lines, *(f"  {weight:+.2f}  {name}" for weight, name in weights)])


@dataclass(frozen=True)
class Explanation:
    event: Event
    paths: list[str]  # one for each argument
    decisions: list[Decision]

    def __str__(self) -> str:
        body = "\n".join([*self.paths, *map(str, self.decisions)]).replace("\n", "\n  ")
        return f"{self.event}  {self.event.confidence:.2f}\n  {body}"


class _Witness(Judge):
    def __init__(self, judge: Judge) -> None:
        vars(self).update(vars(judge))
        self.columns = Columns(self.analysis, judge.columns.given, self.knowledge.lexicon, {})
        self.asked: list[tuple[str, Candidates, Verdicts]] = []

    def score(self, stage: str, candidates: Candidates) -> Verdicts:
        self.asked.append((stage, candidates, super().score(stage, candidates)))
        return self.asked[-1][2]

    def word(self, token: int) -> str:
        text = self.analysis.text
        entity = self.columns.covering[token]
        if entity != NONE and self.columns.given[entity].head == token:
            return str(self.columns.given[entity].entity)
        return text.documents[0].text[text.start[token] : text.end[token]]


def explain(model: Model, document: Document, features: int = 5) -> list[Explanation]:
    if not has_tokens(document.text):
        return []
    witness = _Witness(model.judge([document], model.parses.of([document])))
    graph, drafts = model.draft(witness)
    heads = {(node.type, node.spans): node.head for node in graph.nodes}
    heads |= {(node.entity.type, node.spans): node.head for node in graph.nodes if node.entity}
    explanations = []
    for event in annotated(witness, graph, drafts, model.confidence)[0].events:
        mentions = [
            a.target.trigger if isinstance(a.target, Event) else a.target for a in event.arguments
        ]
        trigger, *tokens = (heads[m.type, m.spans] for m in (event.trigger, *mentions))
        roles = [(a.role, token) for a, token in zip(event.arguments, tokens, strict=True)]
        paths = [f"{role}: {_path(witness, trigger, token)}" for role, token in roles]
        decisions = list(_decisions(witness, event, trigger, roles, features))
        explanations.append(Explanation(event, paths, decisions))
    return explanations


def _path(witness: _Witness, source: int, target: int) -> str:
    ends = Candidates({"t": ints([source]), "a": ints([target])})
    steps = Frame(witness.columns, ends).below("path", ("t", "a")).below("step", ("route",))
    first = steps.row == 0
    hops = [
        f"{witness.columns.meaning(label)} {witness.word(token)}"
        for label, token in zip(
            steps["label"][first].tolist(), steps["v"][first].tolist(), strict=True
        )
    ]
    if not hops and source != target:
        hops = [f"... {witness.word(target)} (no short path)"]
    return " ".join([witness.word(source), *hops])


def _decisions(
    witness: _Witness, event: Event, trigger: int, roles: list[tuple[str, int]], count: int
) -> Iterator[Decision]:
    secondary = witness.schema.conventions.secondary_roles
    primary = sorted(token for role, token in roles if role not in secondary)
    for stage, candidates, verdicts in witness.asked:
        values, best = candidates.values, dict[tuple[int, ...], tuple[float, int, int]]()
        about = values["t"] == trigger
        if "type" in values:
            about &= values["type"] == witness.columns.hashes([event.type])[0]
        for row in np.flatnonzero(about).tolist():
            ends = [int(values[end][row]) for end in "ab" if end in values]
            names = {event.type, *(role for role, token in roles if token in ends)}
            if "arg" in candidates.parts:  # the stage judges whole events
                owner, arguments = candidates.parts["arg"]
                ends, names = (
                    arguments["a"][owner == row].tolist(),
                    {*YES, *(m.type for m in event.modifiers)},
                )
                if sorted(ends) != primary:
                    continue
            ends = [end for end in ends if end != NONE]
            if set(ends) <= {token for _, token in roles}:
                for number, label in enumerate(verdicts.classes):
                    if not names.isdisjoint(label):
                        option = float(verdicts.odds[row, number]), row, number
                        best[*ends,] = max(best.get((*ends,), option), option)
        for tokens, (odds, row, number) in best.items():
            weights, rest = _weights(witness, stage, candidates.take(ints([row])), number)
            lead = verdicts.scores[row, number] - verdicts.scores[row, 0]
            yield Decision(
                stage,
                [witness.word(token) for token in (trigger, *tokens)],
                "+".join(verdicts.classes[number]),
                float(sigmoid(np.array(odds))),
                weights[:count],
                float(lead - rest) if witness.knowledge.classifiers[stage].encoder_share else None,
            )


def _weights(
    witness: _Witness, stage: str, candidate: Candidates, number: int
) -> tuple[list[tuple[float, str]], float]:
    """The features that have weight, and the sum."""
    classifier = witness.knowledge.classifiers[stage]
    names = classifier.templates.named(witness.columns, candidate)
    table = classifier.linear.weights.cpu().numpy()[classifier.linear.rows[list(names)]]
    leads = ((table[:, number] - table[:, 0]) * (1 - classifier.encoder_share)).tolist()
    weighed = [pair for pair in zip(leads, names.values(), strict=True) if pair[0]]
    return sorted(weighed, key=lambda pair: -abs(pair[0])), sum(leads)
