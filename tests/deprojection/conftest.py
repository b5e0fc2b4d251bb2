from dataclasses import replace

import pytest
import torch

from neuevent.model.config import load_config
from neuevent.model.training import train_on
from tests.deprojection.sentences import METHODS, PATTERNS, examples


@pytest.fixture(scope="session")
def train():
    def trained(method, patterns=PATTERNS):
        changes = {"deprojector": method, "handicaps.secondary": 0, "handicaps.modifier": 0}
        documents = examples(patterns, 6), examples(patterns, 1)
        return train_on(load_config({}, changes), *documents, torch.device("cpu"))

    return trained


@pytest.fixture(scope="session")
def models(train):
    """By method. None has seen "respectively"."""
    models = {method: train(method) for method in ("grouping", "combinations")}
    for method in "baseline", "rules":
        config = models["grouping"].config.changed({"deprojector": method})
        models[method] = replace(models["grouping"], config=config)
    return models


@pytest.fixture(params=METHODS)
def model(models, request):
    return models[request.param]
