"""Running `neuevent predict` with tiny shards, here or in a process that can be killed."""

import json
import multiprocessing
import os
import signal
import sys
import time
from contextlib import contextmanager, suppress
from unittest.mock import patch

import psutil
import torch
from click.testing import CliRunner

from neuevent.batch import run
from neuevent.cli import main
from neuevent.model import model
from tests.corpus import generated

SHARD_CHARACTERS = 200
PATIENCE = 120


def write_input(path, count=16):
    documents = generated(count, seed=3)
    path.write_text("".join(json.dumps({"id": d.id, "text": d.text}) + "\n" for d in documents))
    return path


def predict(*arguments, **options):
    threads = torch.get_num_threads()
    try:
        with patch.object(model, "BATCH_CHARACTERS", SHARD_CHARACTERS), patch.dict(os.environ):
            arguments = ["predict", "--device", "cpu", *map(str, arguments)]
            return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)
    finally:
        torch.set_num_threads(threads)


def tree(folder):
    """Everything under a folder, the hidden too."""
    return {
        str(path.relative_to(folder)): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@contextmanager
def after_shard(number, action):
    """Call `action` when that many shards are saved and written."""
    write, done = run.write_packed, []

    def counting(*arguments):
        write(*arguments)
        done.append(None)
        if len(done) == number:
            action()

    with patch.object(run, "write_packed", counting):
        yield


def interrupted(*arguments, shards=2, **options):
    with after_shard(shards, lambda: signal.raise_signal(signal.SIGINT)):
        result = predict(*arguments, **options)
    assert result.exit_code == 130
    return result


def predict_apart(log, mishap, *arguments):
    """The exit code and stderr of a run within the context `mishap()`. No process outlives it."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "neuevent.model.directory"])
    process = context.Process(target=_main, args=(log, mishap, list(map(str, arguments))))
    process.start()
    try:
        wait_until(lambda: process.exitcode is not None and not _running_in_group(process.pid))
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    return process.exitcode, log.read_text()


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def _main(log, mishap, arguments):
    os.setsid()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), sys.stderr.fileno())
    model.BATCH_CHARACTERS = SHARD_CHARACTERS
    with mishap():
        main(["predict", "--device", "cpu", *arguments])


def _running_in_group(group):
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if os.getpgid(process.pid) == group and process.status() != psutil.STATUS_ZOMBIE:
                return True
    return False
