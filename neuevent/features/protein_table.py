"""Protein attributes from a tab-separated table, such as a UniProt export."""

import csv
from collections import defaultdict
from pathlib import Path

from neuevent.errors import InputError

_NAMES = "gene names"
_IDENTIFIERS = {"entry", "entry name"}


def read_protein_table(path: Path) -> dict[str, list[str]]:
    """Attributes by lower-case name.

    Names are in UniProt's "Gene Names" column, split at spaces, or else in the first column.
    Every other cell is a list of attributes, split at semicolons.
    """
    attributes: dict[str, set[str]] = defaultdict(set)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(file, "excel-tab")
            header = [name.strip().lower() for name in next(reader, [])]
            if len(header) < 2 or not all(header[:2]):
                raise InputError(path, "expected a header that names tab-separated columns", 1)
            key = _NAMES if _NAMES in header else header[0]
            for row in reader:
                if any(row[len(header) :]):
                    cause = f"{len(row)} cells under a header of {len(header)} columns"
                    raise InputError(path, cause, reader.line_num)
                cells = dict(zip(header, row, strict=False))
                names = cells.pop(key, "").lower()
                facts = {
                    f"{column}: {value.strip()}"
                    for column, cell in cells.items()
                    for value in cell.split(";")
                    if value.strip() and column not in _IDENTIFIERS
                }
                for name in names.replace(";", " ").split() if key == _NAMES else [names]:
                    attributes[" ".join(name.split())] |= facts
    except (UnicodeError, csv.Error) as error:
        raise InputError(path, f"cannot be read as UTF-8 tab-separated text ({error})") from error
    if not any(attributes):
        raise InputError(path, f"has no name in the column {key!r}")
    return {name: sorted(facts) for name, facts in attributes.items() if name}
