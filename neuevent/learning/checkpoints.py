"""The folder of a training run: its last checkpoint, and its metrics by epoch."""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from neuevent.errors import ModelError

logger = logging.getLogger(__name__)

History = list[dict[str, Any]]
Tables = Mapping[str, list[Tensor]]


@dataclass(frozen=True)
class Run:
    """With no folder, nothing is kept. `fingerprint` covers the config and the data."""

    folder: Path | None = None
    resume: bool = False
    fingerprint: str = ""

    @staticmethod
    def beside(output: Path) -> Path:
        return output.resolve().with_name(output.resolve().name + ".run")

    def restore(self, tables: Tables, optimiser: torch.optim.Optimizer) -> History:
        """Fill the tensors and the optimiser from the checkpoint, if there is one to resume."""
        if not (self.folder and self.resume and (path := _checkpoint(self.folder)).exists()):
            return []
        try:
            with safe_open(path, "pt") as file:
                if file.metadata()["fingerprint"] != self.fingerprint:
                    raise ModelError(
                        f"{path} is from a run with another config or other data; leave out "
                        "--resume to start afresh"
                    )
                state: dict[int, dict[str, Tensor]] = {}
                for key in file.offset_keys():
                    table, number, *name = key.split(".")
                    if name:
                        state.setdefault(int(number), {})[name[0]] = file.get_tensor(key)
                    else:
                        tables[table][int(number)].copy_(file.get_tensor(key))
                history = json.loads(file.metadata()["history"])
        except SafetensorError as error:
            raise ModelError(f"{path} is damaged ({error}); leave out --resume") from error
        optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
        logger.info("Resuming after epoch %d", len(history))
        return history

    def save(self, tables: Tables, optimiser: torch.optim.Optimizer, history: History) -> None:
        if self.folder is None:
            return
        tensors = {f"{name}.{i}": t for name, table in tables.items() for i, t in enumerate(table)}
        for number, state in optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser.{number}.{name}": value for name, value in state.items()}
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / "checkpoint.partial"
        metadata = {"fingerprint": self.fingerprint, "history": json.dumps(history)}
        save_file({k: v.to("cpu", copy=v.is_cuda) for k, v in tensors.items()}, partial, metadata)
        partial.replace(_checkpoint(self.folder))
        lines = "".join(json.dumps(entry) + "\n" for entry in history)
        (self.folder / "metrics.jsonl").write_text(lines, "utf-8")

    def finish(self) -> None:
        """Call once the result is saved. The metrics stay."""
        if self.folder:
            _checkpoint(self.folder).unlink(missing_ok=True)


def _checkpoint(folder: Path) -> Path:
    return folder / "checkpoint.safetensors"
