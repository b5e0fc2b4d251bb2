import gzip
import json
import random
from pathlib import Path

import pytest

from neuevent.batch.inputs import estimated_documents
from tests.examples import FILES, write


@pytest.mark.parametrize("name", ["in.jsonl", "in.jsonl.gz"])
def test_a_large_file_is_estimated_from_its_beginning(tmp_path, name):
    chance = random.Random(0)
    lines = [json.dumps({"text": chance.randbytes(500).hex()}) + "\n" for _ in range(2000)]
    content = "".join(lines).encode()
    path = write(tmp_path, {name: gzip.compress(content) if name.endswith("gz") else content})
    assert estimated_documents([path], None, "utf-8") == pytest.approx(2000, rel=0.2)


def test_files_of_one_document_are_counted(tmp_path):
    write(tmp_path, FILES["standoff"] | {f"{n}.txt": "Text. " * n for n in range(1, 11)})
    write(tmp_path, {"picture.png": b"\x89PNG\0"})
    assert estimated_documents([tmp_path], None, "utf-8") == 11


def test_a_pipe_has_no_estimate():
    assert estimated_documents([Path("-")], None, "utf-8") is None
