import numpy as np
import pytest
import torch
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from neuevent.learning.calibration import fit_platt, sigmoid
from neuevent.learning.hinge import HingeSettings, fit_hinge, hinge_loss

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.cuda)]


@pytest.fixture
def problem():
    random = np.random.default_rng(0)
    features = (random.random((300, 40)) < 0.2).astype(float)
    answers = (features @ random.normal(size=(40, 4)) + random.normal(size=(300, 4))).argmax(1)
    return features, answers


def objective(weights, features, answers, c, loss):
    scores, right = features @ weights, np.eye(weights.shape[1])[answers]
    if loss == "multiclass":
        losses = (scores + 1 - right).max(1) - (scores * right).sum(1)
    else:
        losses = np.maximum(1 - (2 * right - 1) * scores, 0)
    return (weights**2).sum() / 2 + c * losses.sum()


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    ("loss", "scheme"), [("multiclass", "crammer_singer"), ("one-vs-rest", "ovr")]
)
def test_reaches_the_objective_of_liblinear(problem, loss, scheme, device):
    features, answers = problem
    reference = LinearSVC(
        C=0.5, loss="hinge", multi_class=scheme, fit_intercept=False, max_iter=10**5
    )
    best = objective(reference.fit(features, answers).coef_.T, *problem, 0.5, loss)
    settings = HingeSettings(
        loss=loss, c=0.5, epochs=300, batch=50, learning_rate=0.3, feature_dropout=0
    )
    weights = fit_hinge(csr_array(features), answers, 4, settings, torch.device(device), 0)
    assert objective(weights.numpy(), *problem, 0.5, loss) == pytest.approx(best, rel=0.01)


@pytest.mark.parametrize("device", DEVICES)
def test_the_seed_decides_the_weights(problem, device):
    features, answers = problem
    first, again, other = (
        fit_hinge(csr_array(features), answers, 4, HingeSettings(), torch.device(device), seed)
        for seed in (1, 1, 2)
    )
    assert torch.equal(first, again)
    assert not torch.equal(first, other)


@pytest.mark.parametrize("loss", ["multiclass", "one-vs-rest", "soft"])
def test_the_gradient_is_that_of_the_loss(loss):
    torch.manual_seed(0)
    scores = torch.randn(50, 5, requires_grad=True)
    losses, gradient = hinge_loss(scores, torch.randint(5, (50,)), loss)
    losses.sum().backward()
    assert torch.allclose(gradient.float(), scores.grad, atol=0.006)


def test_platt_scaling_recovers_a_known_sigmoid():
    random = np.random.default_rng(0)
    scores = random.normal(size=20_000)
    right = random.random(20_000) < sigmoid(2 * scores - 1)
    assert fit_platt(scores, right) == pytest.approx((2, -1), abs=0.1)
