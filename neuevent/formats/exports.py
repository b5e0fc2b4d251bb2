"""Streams for the outputs that are made for other tools, and are not read back."""

from typing import IO

from neuevent.annotation.document import Document
from neuevent.formats import indra, network, tsv
from neuevent.formats.encoders import Encoder, JsonArray


class Table(Encoder):
    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream)
        self.put(tsv.HEADER)

    def write(self, document: Document) -> None:
        self.put(tsv.rows(document))


class Statements(JsonArray):
    def write(self, document: Document) -> None:
        for statement in indra.statements(document):
            self.append(statement)


class GraphML(Encoder):
    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream)
        self._network = network.Network()

    def write(self, document: Document) -> None:
        self._network.add(document)

    def finish(self) -> None:
        self._network.write_graphml(self.stream)
