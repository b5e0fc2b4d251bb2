"""Damaged files either read, and then write in every format, or give our own error."""

import gzip
import io
import json
import os
import random
import re
import tarfile

import pytest

from neuevent.formats import OUTPUT_FORMATS, read_documents
from neuevent.formats.registry import load
from tests.examples import FILES, write

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "200"))
PIECES = [
    *(piece.encode() for piece in '\t\n\r :;|<>&"\\{}[],*#-0²٣\0\ufeff\u2028𝛽'),
    *b"T1 T5 E1 E3 M1 R1 N1 -1 99 1e999 null true |t| &x; <p> </p> <sup> \\ud800 \xff".split(),
    b"9" * 5000,
    b"",
]
VALUES = [None, True, -1, 3, 10**30, 0.5, "", " ", "T1", "E3", "a b:c", "_FRAGMENT", [], [[]], {}]


def damaged_bytes(content, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        pattern = rng.choice([rb"\w+|\W", rb"\d+", rb"[^\n]*\n?", rb"<[^>]*>[^<]*</[^>]*>|$"])
        parts = list(re.finditer(pattern, content))
        if parts:
            part = rng.choice(parts)
            new = rng.choice([rng.choice(PIECES), rng.choice(parts)[0], part[0] * 2, b""])
            content = content[: part.start()] + new + content[part.end() :]
    return content[: rng.randrange(len(content) + 1)] if rng.random() < 0.05 else content


def damaged_value(value, rng):
    """Still JSON, with one value changed or gone."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.1:
        del value[key]
    else:
        value[key] = damaged_value(value[key], rng)
    return value


def exercise(path, format):
    """The number of documents read."""
    documents = list(read_documents(path, format=format, on_error=str))
    list(read_documents(path, format=format, answers=False, on_error=str))
    for document in documents:
        for mention in (*document.entities, *(event.trigger for event in document.events)):
            assert " ".join(document.text[a:b] for a, b in mention.spans) == mention.text
        for name in ("standoff", "brat"):
            load(OUTPUT_FORMATS[name].encoder)().document_files(document)
        for name in ("jsonl", "pubannotation", "printout", "tsv", "indra"):
            load(OUTPUT_FORMATS[name].encoder)(io.BytesIO()).write(document)
    return len(documents)


@pytest.mark.parametrize("format", FILES)
def test_damaged_files(tmp_path, format):
    rng = random.Random(format)
    readable = 0
    for _ in range(ROUNDS):
        files = {name: text.encode() for name, text in FILES[format].items()}
        name = rng.choice(list(files))
        if ".json" in name and rng.random() < 0.6:
            files[name] = json.dumps(damaged_value(json.loads(files[name]), rng))
        else:
            files[name] = damaged_bytes(files[name], rng)
        readable += exercise(write(tmp_path, files), rng.choice([None, format]))
    assert readable > ROUNDS / 20  # the damage must be light enough to reach past the parser


def test_damaged_archives(tmp_path):
    rng = random.Random(0)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name, text in (FILES["standoff"] | FILES["pubmed"]).items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    for _ in range(ROUNDS):
        content = bytearray(
            rng.choice([packed.getvalue(), gzip.compress(packed.getvalue(), mtime=0)])
        )
        content[rng.randrange(min(len(content), 5000))] = rng.randrange(256)
        cut = rng.choice([len(content), rng.randrange(len(content))])
        exercise(write(tmp_path, {"a.tar.gz": bytes(content[:cut])}), None)
