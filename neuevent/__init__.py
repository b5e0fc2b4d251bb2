"""Nested events from biomedical text.

`load` and `train` import torch when they are first used, and not before.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from neuevent import notebook
from neuevent.annotation.document import Document, Entity, Event
from neuevent.errors import NeueventError

if TYPE_CHECKING:
    from neuevent.formats import read_documents, write_documents
    from neuevent.model.directory import load
    from neuevent.model.model import Model
    from neuevent.model.training import train
    from neuevent.scoring import evaluate

_HOMES = {
    "load": "model.directory",
    "train": "model.training",
    "Model": "model.model",
    "read_documents": "formats",
    "write_documents": "formats",
    "evaluate": "scoring",
}

__all__ = [
    "Document",
    "Entity",
    "Event",
    "Model",
    "NeueventError",
    "evaluate",
    "load",
    "read_documents",
    "train",
    "write_documents",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


notebook.install()
