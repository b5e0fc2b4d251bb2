from pathlib import Path

import pytest

import neuevent
from tests.corpus import write_corpus

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of public corpora and reference scores beside the checkout."""
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the corpora in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture(scope="session")
def shipped():
    return neuevent.load(device="cpu")


@pytest.fixture(scope="session")
def toy(corpus):
    """A model of the generated corpus. Tests must not change it."""
    return neuevent.train("linear", corpus, device="cpu")


def pytest_runtest_setup(item):
    if item.get_closest_marker("cuda") and not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("needs a CUDA device")
