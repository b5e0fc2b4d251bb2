"""What an output format implements. Where the bytes go is not its concern."""

import json
import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import IO, Any

from neuevent.annotation.document import Document

logger = logging.getLogger(__name__)

_UNSAFE_IN_NAMES = re.compile(
    r'^\.|[/\\\x00-\x1f<>:"|?*]' if os.name == "nt" else r"^\.|[/\\\x00-\x1f]"
)
_MAX_NAME_BYTES = 230
# JSON allows these raw, but `str.splitlines` would cut a record at them.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


class Encoder:
    """A format that is one stream of bytes. `finish` follows the last `write`."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream

    def write(self, document: Document) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass

    def put(self, text: str) -> None:
        self.stream.write(encoded(text))


class JsonArray(Encoder):
    """A JSON array that is written as it grows, an item to a line."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream)
        self._separator = "\n"
        self.put("[")

    def append(self, item: Any) -> None:
        self.put(self._separator + json_line(item))
        self._separator = ",\n"

    def finish(self) -> None:
        self.put("\n]\n")


class FolderEncoder:
    """A format with files of its own for each document."""

    def document_files(self, document: Document) -> Mapping[str, str]:
        """The text of each file, by suffix."""
        raise NotImplementedError

    def shared_files(self) -> Mapping[str, str]:
        """The text of each file that describes all the documents, by name."""
        return {}


class Stems:
    """File names for document ids: each stays inside its folder, and no two are the same."""

    def __init__(self, is_taken: Callable[[str], bool]) -> None:
        self._is_taken = is_taken
        self._repeats: Counter[str] = Counter()
        self._renamed = 0
        self._example = ""

    def new(self, id: str) -> str:
        safe = encoded(_UNSAFE_IN_NAMES.sub("_", id))[:_MAX_NAME_BYTES].decode(errors="ignore")
        stem = safe = safe or "_"
        while self._is_taken(stem):
            self._repeats[safe] += 1
            stem = f"{safe}~{self._repeats[safe] + 1}"
        if stem != id:
            self._renamed += 1
            self._example = self._example or f"{id!r} is written as {stem!r}"
        return stem

    def report(self) -> None:
        if self._renamed:
            message = "Renamed documents whose id is repeated or cannot name a file: %d; %s"
            logger.warning(message, self._renamed, self._example)


def encoded(text: str) -> bytes:
    # An id taken from a file name may hold bytes that are not text.
    return text.encode("utf-8", "backslashreplace")


def json_line(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return line if line.isascii() else _LINE_BREAKS.sub(lambda m: f"\\u{ord(m[0]):04x}", line)
