"""Streams for the outputs that are made for other tools, and are not read back."""

from typing import IO

from neuevent.annotation.document import Document
from neuevent.formats.encoders import Encoder, JsonArray
from neuevent.formats.registry import load


class Table(Encoder):
    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream)
        self._rows = load("tsv:rows")
        self.put(load("tsv:HEADER").rstrip("\n") + "\n")

    def write(self, document: Document) -> None:
        self.put(self._rows(document))


class Statements(JsonArray):
    def write(self, document: Document) -> None:
        for statement in load("indra:statements")(document):
            self.append(statement)


class GraphML(Encoder):
    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream)
        self._network = load("network:Network")()

    def write(self, document: Document) -> None:
        self._network.add(document)

    def finish(self) -> None:
        self._network.write_graphml(self.stream)
