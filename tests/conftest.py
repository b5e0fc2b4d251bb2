from pathlib import Path

import pytest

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
