"""The meaning of role and type names, which a corpus does not state."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml


@dataclass(frozen=True)
class Conventions:
    """The contents of `conventions.yaml`, which explains each field."""

    theme_role: str
    cause_role: str
    secondary_roles: list[str]
    anchored_roles: dict[str, str]
    negating_modifiers: list[str]
    hedging_modifiers: list[str]
    protein_types: list[str]
    supertypes: dict[str, str]
    regulation_signs: dict[str, int]
    amount_signs: dict[str, int]
    binding_types: list[str]
    indra_statements: dict[str, list[str]]
    indra_modifications: dict[str, list[str]]
    indra_namespaces: dict[str, str]


@cache
def default_conventions() -> Conventions:
    return Conventions(**yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()))
