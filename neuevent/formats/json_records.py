"""Streaming the records of a JSON file, and checking their shape."""

import json
import re
from collections.abc import Container, Iterator
from typing import IO, Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from neuevent.errors import InputError
from neuevent.formats.limits import MAX_RECORD_SIZE, too_long
from neuevent.formats.linking import Origin
from neuevent.formats.sources import HEAD_SIZE, Options, Source

_BLANK = re.compile(r"[\s\ufeff]*")
_CLASS_NAME = re.compile(r"\b_[A-Z]")
_MAX_WRAPPERS = 5

Offset = Annotated[int, Field(ge=0, lt=10**12)]
Name = Annotated[str, Field(min_length=1)]
Probability = Annotated[float, Field(ge=0, le=1)]


class Record(BaseModel):
    """The shape of a JSON object. Keys that it does not name are ignored, and so are nulls."""

    # A length constraint also makes pydantic refuse half of a surrogate pair, which is not text.
    model_config = ConfigDict(coerce_numbers_to_str=True, str_min_length=0, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: Any) -> Any:
        if isinstance(value, dict) and None in value.values():
            return {key: item for key, item in value.items() if item is not None}
        return value


R = TypeVar("R", bound=Record)


def validated(shape: type[R], value: Any, origin: Origin) -> R:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        # Within a union, pydantic's path also names the class that it tried.
        keys = [str(key) for key in first["loc"] if not _CLASS_NAME.search(str(key))]
        place = ".".join(keys) or "the record"
        cause = "should be an object" if first["type"] == "model_type" else first["msg"]
        raise InputError(origin.source, f"{place}: {cause}", origin.line) from error


def parse_line(line: str, origin: Origin) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise _invalid(error, origin) from error


def stream_records(
    source: Source, options: Options, wrappers: Container[str] = ()
) -> Iterator[tuple[Any, Origin]]:
    """Each object in a file of one or more JSON values, with one record in memory at a time.

    Arrays are looked into, and so are the arrays that an object holds under a key in `wrappers`.
    """
    with source.open_text(options.encoding) as stream:
        scanner = _Scanner(stream, source.name, wrappers)
        while scanner.peek():
            yield from scanner.records(0)


def _invalid(error: Exception, origin: Origin) -> InputError:
    cause = getattr(error, "msg", "a value is nested too deeply or a number is too long")
    return InputError(origin.source, f"not valid JSON: {cause}", origin.line)


class _Scanner:
    """Walks the wrappers by hand and leaves each value within them to the `json` module."""

    def __init__(self, stream: IO[str], name: str, wrappers: Container[str]) -> None:
        self._stream, self._name, self._wrappers = stream, name, wrappers
        self._buffer = ""
        self._position = 0
        self._line = 1
        self._decode = json.JSONDecoder().raw_decode

    def records(self, depth: int) -> Iterator[tuple[Any, Origin]]:
        opening = self.peek()
        origin = Origin(self._name, self._line)
        if opening == "[" and depth < _MAX_WRAPPERS:
            for _ in self._items("]"):
                yield from self.records(depth + 1)
        elif opening == "{" and depth < _MAX_WRAPPERS:
            record, is_wrapper = {}, False
            for _ in self._items("}"):
                if self.peek() != '"':
                    raise self._expected("a key in double quotes")
                key = self._value()
                self._take(":")
                if key in self._wrappers and self.peek() == "[":
                    is_wrapper = True
                    yield from self.records(depth + 1)
                else:
                    record[key] = self._value()
            if not is_wrapper:
                yield record, origin
        else:
            yield self._value(), origin

    def peek(self) -> str:
        """The next character that is not blank, or "" at the end."""
        while True:
            blank = _BLANK.match(self._buffer, self._position)
            self._advance(blank.end() if blank else self._position)
            if self._position < len(self._buffer) or not self._fill():
                return self._buffer[self._position : self._position + 1]

    def _items(self, closing: str) -> Iterator[None]:
        """Stops before each item of the array or object that opens here."""
        self._advance(self._position + 1)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._take(",")
                yield
        self._take(closing)

    def _take(self, character: str) -> None:
        if self.peek() != character:
            raise self._expected(repr(character))
        self._advance(self._position + 1)

    def _expected(self, what: str) -> InputError:
        found = repr(self.peek()) if self.peek() else "the end of the file"
        return InputError(self._name, f"not valid JSON: expected {what}, found {found}", self._line)

    def _value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decode(self._buffer, self._position)
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or self._is_near_end(error.pos)
                line = self._line + self._buffer.count("\n", self._position, error.pos)
                if not (cut_short and self._fill()):
                    raise _invalid(error, Origin(self._name, line)) from error
            except (ValueError, RecursionError) as error:
                raise _invalid(error, Origin(self._name, self._line)) from error
            else:
                # A number that is cut short still parses.
                if not (self._is_near_end(end) and self._fill()):
                    self._advance(end)
                    return value

    def _is_near_end(self, position: int) -> bool:
        return len(self._buffer) - position < len(r"\ud835\udefc") + 1

    def _advance(self, position: int) -> None:
        self._line += self._buffer.count("\n", self._position, position)
        self._position = position

    def _fill(self) -> bool:
        """Double what is unread, so that a long value is parsed only a few times."""
        unread = len(self._buffer) - self._position
        if unread > MAX_RECORD_SIZE:
            raise too_long(self._name, "the record", MAX_RECORD_SIZE, self._line)
        more = self._stream.read(max(unread, HEAD_SIZE))
        if more:
            self._buffer, self._position = self._buffer[self._position :] + more, 0
        return bool(more)
