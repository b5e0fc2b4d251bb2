"""The errors that a user can mend. The command line prints them without a traceback."""

from pathlib import Path


class NeueventError(Exception):
    """A mistake in the user's input, config or model directory."""


class InputError(NeueventError):
    """A file that cannot be read. The message names the file, the place and the cause."""

    def __init__(self, source: str | Path, cause: str, line: int | None = None) -> None:
        super().__init__(source, cause, line)
        self.source, self.cause, self.line = str(source), cause, line

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.cause}"


class ConfigError(NeueventError):
    """A config file or override that is not valid."""


class ModelError(NeueventError):
    """A model directory that is missing, damaged or too new."""
