"""A model as a directory of JSON and safetensors. docs/models.md describes the format."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch

from neuevent.annotation.conventions import Conventions
from neuevent.annotation.schema import EventType, Role, Schema
from neuevent.encoders.network import Head, Network
from neuevent.encoders.settings import Custom
from neuevent.errors import ModelError
from neuevent.features.columns import Lexicon
from neuevent.features.gazetteer import Gazetteer
from neuevent.features.templates import FEATURE_VERSION
from neuevent.learning.classifier import Linear
from neuevent.learning.devices import choose_device
from neuevent.model.config import Config
from neuevent.model.model import Model
from neuevent.model.parses import ParseScheme
from neuevent.stages.judge import Classifier, Knowledge
from neuevent.storage import SHIPPED, Tensors, read_part, replacing, write_part
from neuevent.syntax.analyser import Analyser

FORMAT = 1


def save(model: Model, folder: Path) -> None:
    knowledge = model.knowledge
    tensors: Tensors = {}
    for stage, classifier in knowledge.classifiers.items():
        tensors |= {f"{stage}.{k}": v for k, v in classifier.linear.tensors().items()}
    facts: dict[str, Any] = {
        "format": FORMAT,
        "features": FEATURE_VERSION,
        "scores": model.scores,
        "report": model.report,
        "config": model.config.plain(),
        "schema": asdict(knowledge.schema),
        "parses": asdict(model.parses),
        "calibration": model.calibration,
        "stages": {
            stage: {
                "classes": c.classes,
                "platt": c.platt.tolist(),
                "encoder_share": c.encoder_share,
                "templates": c.written,
            }
            for stage, c in knowledge.classifiers.items()
        },
        "facts": knowledge.facts,
        "lexicon": asdict(knowledge.lexicon),
    }
    if network := knowledge.network:
        tensors |= {
            f"network.{key}": _narrowed(value) for key, value in network.state_dict().items()
        }
        facts["encoder"] = getattr(network.encoder, "facts", {})
        facts["heads"] = {stage: network.head(stage).facts for stage in network.heads}
    with replacing(folder, "model") as new:
        write_part(new, "model", facts, tensors)
        model.analyser.write(new)


def load(
    path: str | Path | None = None, device: str | torch.device = "auto", *, trust_code: bool = False
) -> Model:
    """The model in a directory, or the shipped one.

    A model with a custom encoder names code to import, which happens only with `trust_code`.
    """
    folder, place = SHIPPED if path is None else Path(path), choose_device(device)
    if not folder.is_dir():
        raise ModelError(f"{folder} is not a model directory")
    with read_part(folder, "model", FORMAT) as (facts, tensors):
        if facts["features"] != FEATURE_VERSION:
            raise ModelError(
                f"{folder} has features of version {facts['features']} and this release makes "
                f"version {FEATURE_VERSION}; upgrade neuevent"
            )
        classifiers = {
            stage: Classifier(
                described["templates"],
                [tuple(label) for label in described["classes"]],
                Linear.from_tensors(_within(tensors, stage), len(described["classes"]), place),
                np.array(described["platt"], np.float32),
                described["encoder_share"],
            )
            for stage, described in facts["stages"].items()
        }
        if {name.partition(".")[0] for name in tensors} - {"network"} != set(classifiers):
            raise ValueError("its stages are not those of the weights")
        lexicon = facts["lexicon"]
        lexicon |= {name: Gazetteer(**lexicon[name]) for name in ("triggers", "fillers")}
        knowledge = Knowledge(
            _schema(facts["schema"]), Lexicon(**lexicon), classifiers, facts["facts"]
        )
        config, analyser = Config(**facts["config"]), Analyser.read(folder).to(place)
        if isinstance(config.encoder, Custom) and not trust_code:
            raise ModelError(
                f"{folder} needs the code {config.encoder.module!r}; if you trust it, pass "
                "--trust-code, or trust_code=True"
            )
        if config.encoder:
            heads = {stage: Head(**head, dropout=0) for stage, head in facts["heads"].items()}
            network = Network(config.encoder.build(analyser, facts["encoder"]), heads, 0)
            network.load_state_dict(_within(tensors, "network"))
            knowledge.network = network.to(place).eval()
        slope, offset = facts["calibration"]
        return Model(
            config,
            knowledge,
            analyser,
            ParseScheme(**facts["parses"]),
            (slope, offset),
            facts["scores"],
            facts["report"],
        )


def _narrowed(tensor: torch.Tensor) -> torch.Tensor:
    return tensor.half() if tensor.is_floating_point() else tensor


def _within(tensors: Tensors, name: str) -> Tensors:
    return {k.removeprefix(f"{name}."): v for k, v in tensors.items() if k.startswith(f"{name}.")}


def _schema(plain: dict[str, Any]) -> Schema:
    for name, kind in plain["events"].items():
        for group in ("roles", "secondary"):
            kind[group] = {role: Role(**facts) for role, facts in kind[group].items()}
        plain["events"][name] = EventType(**kind)
    plain["conventions"] = Conventions(**plain["conventions"])
    return Schema(**plain)
