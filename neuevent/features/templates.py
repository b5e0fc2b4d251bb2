"""Turns candidates into rows of hashed features, by named templates.

A template such as "t.stem labels" under the frame "path(t,a)" gives one feature for each row of
that frame, from the values of its terms. `templates.yaml` explains the frames and terms.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path

import numpy as np
import yaml

from neuevent.arrays import Ints, Ragged, ints
from neuevent.errors import ConfigError
from neuevent.features.columns import ATTRIBUTES, POINTERS, Columns
from neuevent.features.frames import EXPANSIONS, Candidates, Frames, Route
from neuevent.learning.classifier import HASH_BITS

FEATURE_VERSION = 1  # covers what every frame, attribute and hash means

TemplateSet = Mapping[str, list[str]]  # by frame

_CHUNK = 4096  # candidates at a time, which bounds memory and keeps the work in the cache
_STEP = re.compile(r"(\w+)(?:\(([\w.,]+)\))?")
_OWN = "own"


@cache
def default_templates() -> dict[str, TemplateSet]:
    """By stage."""
    text = Path(__file__).with_suffix(".yaml").read_bytes()
    return {name: group for name, group in yaml.safe_load(text).items() if name[0] != "_"}


def _number(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big", signed=True)


def _checked(term: str) -> str:
    _, *attributes = term.split(".")
    if attributes and not (
        set(attributes[:-1]) <= POINTERS and attributes[-1] in ATTRIBUTES | POINTERS
    ):
        known = ", ".join(sorted(ATTRIBUTES | POINTERS))
        raise ConfigError(f"features.templates: {term!r} names no token attribute; use {known}")
    return term


@dataclass(frozen=True)
class _Group:
    """The templates of one frame, those with the most terms first."""

    frame: str
    route: Route
    templates: list[list[str]]
    terms: list[str]
    places: list[Ints]  # for each place in a template, the terms of those that reach it
    seeds: Ints

    @classmethod
    def parse(cls, frame: str, written: list[str]) -> "_Group":
        route = []
        for step in frame.replace(" ", "").split("/") if frame != _OWN else ():
            parsed = _STEP.fullmatch(step)
            if not parsed or (parsed[2] and parsed[1] not in EXPANSIONS):
                known = ", ".join(EXPANSIONS)
                raise ConfigError(f"features.templates: {step!r} is no frame; use {known}")
            route.append(
                (parsed[1], tuple(map(_checked, parsed[2].split(","))) if parsed[2] else ())
            )
        templates = sorted((template.split() for template in written), key=len, reverse=True)
        terms = list(dict.fromkeys(_checked(term) for template in templates for term in template))
        places = [
            ints(terms.index(template[place]) for template in templates if len(template) > place)
            for place in range(len(templates[0]))
        ]
        seeds = ints(_number(f"{frame}: {' '.join(template)}") for template in templates)
        return cls(frame, tuple(route), templates, terms, places, seeds)

    def rows(self, frames: Frames) -> tuple[Ints, Ints]:
        """Each row's candidate, and the values as (terms, rows)."""
        try:
            frame = frames[self.route]
            values = np.empty((len(self.terms), len(frame.owner)), np.int64)
            for row, term in zip(values, self.terms, strict=True):
                row[:] = frame[term]
        except (KeyError, TypeError) as error:
            cause = f"the frame {self.frame!r} cannot be made or lacks a term: {error}"
            raise ConfigError(f"features.templates: {cause}") from error
        return frame.owner, values

    def hashes(self, values: Ints) -> Ints:
        """Multiply-shift hashes, as (templates, rows)."""
        hashes = np.repeat(self.seeds[:, None], values.shape[1], 1)
        for place, terms in enumerate(self.places):
            products = values[terms]
            products *= _multiplier(place)
            hashes[: len(terms)] += products
        unsigned = hashes.view(np.uint64)
        unsigned >>= 64 - HASH_BITS
        return hashes


@cache
def _multiplier(place: int) -> int:
    return _number(f"place {place}") | 1


def blocks(columns: Columns, candidates: Candidates) -> Iterator[Frames]:
    """At least one."""
    for start in range(0, max(len(candidates), 1), _CHUNK):
        yield Frames(
            columns, candidates.take(np.arange(start, min(start + _CHUNK, len(candidates))))
        )


class Templates:
    def __init__(self, written: TemplateSet) -> None:
        self._groups = [_Group.parse(frame, group) for frame, group in written.items() if group]

    def features(self, columns: Columns, candidates: Candidates) -> Iterator[Ragged]:
        """One row of distinct features for each candidate, in blocks."""
        return map(self.block, blocks(columns, candidates))

    def block(self, frames: Frames) -> Ragged:
        pieces, count = [np.zeros(0, np.int64)], len(frames[()].owner)
        for group in self._groups:
            owner, values = group.rows(frames)
            hashes = group.hashes(values)
            hashes |= owner << HASH_BITS
            pieces.append(hashes.ravel())
        keys = np.concatenate(pieces)
        keys.sort()
        distinct = np.ones(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=distinct[1:])
        keys = keys[distinct]
        bounds = np.searchsorted(keys, np.arange(count + 1) << HASH_BITS)
        keys &= (1 << HASH_BITS) - 1
        return Ragged(bounds, keys.astype(np.int32))

    def named(self, columns: Columns, candidate: Candidates) -> dict[int, str]:
        """One candidate's features in words, by hash. The columns need a legend."""
        root, names = Frames(columns, candidate), {}
        for group in self._groups:
            _, values = group.rows(root)
            meanings = dict(zip(group.terms, values.tolist(), strict=True))
            prefix = "" if group.frame == _OWN else f"{group.frame}: "
            for template, hashes in zip(group.templates, group.hashes(values), strict=True):
                for row, key in enumerate(hashes.tolist()):
                    terms = (f"{term}={columns.meaning(meanings[term][row])}" for term in template)
                    names[key] = prefix + (", ".join(terms) or "bias")
        return names
