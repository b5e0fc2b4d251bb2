import pytest

from tests.batch.running import predict, write_input


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """An input of about ten shards."""
    return write_input(tmp_path_factory.mktemp("input") / "in.jsonl", 48)


@pytest.fixture(scope="session")
def expected(source):
    """The JSONL of an undisturbed run in one process."""
    result = predict(source, "--format", "jsonl", "--jobs", 1)
    assert result.exit_code == 0
    assert b"Binding" in result.stdout_bytes
    return result.stdout_bytes
