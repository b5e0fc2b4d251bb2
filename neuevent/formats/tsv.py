"""A table with one row per event, for spreadsheets and data frames."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable

from neuevent.annotation.conventions import default_conventions
from neuevent.annotation.document import Document, Entity, Event
from neuevent.annotation.evidence import evidence
from neuevent.annotation.interactions import interactions
from neuevent.annotation.stance import stances

COLUMNS = (
    "document",
    "pmid",
    "section",
    "id",
    "type",
    "trigger",
    "start",
    "end",
    "theme",
    "theme_ids",
    "cause",
    "cause_ids",
    "other_arguments",
    "modifiers",
    "stance",
    "confidence",
    "interactions",
    "sentence",
)
HEADER = "\t".join(COLUMNS) + "\n"
FORMULA_STARTS = ("=", "+", "-", "@")


def rows(document: Document) -> str:
    """The lines that follow `HEADER`, each with its line end."""
    conventions = default_conventions()
    main_roles = (conventions.theme_role, conventions.cause_role)
    stance, support = stances(document), evidence(document)
    resolved = defaultdict(list)
    for interaction in interactions(document):
        resolved[interaction.event.id].append(interaction)

    table = io.StringIO()
    writer = csv.DictWriter(table, COLUMNS, dialect="excel-tab", lineterminator="\n")
    for event in document.events:
        themes, causes = (event.targets(role) for role in main_roles)
        others = [a for a in event.arguments if a.role not in main_roles]
        row = {
            "document": document.id,
            "pmid": document.metadata.get("pmid", ""),
            "section": support[event.id].section,
            "id": event.id,
            "type": event.type,
            "trigger": event.trigger.text,
            "start": event.trigger.start,
            "end": event.trigger.end,
            "theme": _joined(themes),
            "theme_ids": _database_ids(themes),
            "cause": _joined(causes),
            "cause_ids": _database_ids(causes),
            "other_arguments": _joined(f"{a.numbered_role} {a.target}" for a in others),
            "modifiers": _joined(modifier.type for modifier in event.modifiers),
            "stance": stance[event.id].name.lower(),
            "confidence": "" if event.confidence is None else f"{event.confidence:.3f}",
            "interactions": _joined(resolved[event.id]),
            "sentence": support[event.id].sentence,
        }
        writer.writerow({column: _as_text(value) for column, value in row.items()})
    return table.getvalue()


def _joined(values: Iterable[object]) -> str:
    return "; ".join(map(str, values))


def _database_ids(targets: list[Entity | Event]) -> str:
    """One group of ids for each target, empty or not, so that they line up with the names."""
    groups = [",".join(dict.fromkeys(_references(target))) for target in targets]
    return _joined(groups) if any(groups) else ""


def _references(target: Entity | Event) -> Iterable[str]:
    if isinstance(target, Entity):
        return target.references
    themes = target.targets(default_conventions().theme_role)
    return [reference for theme in themes for reference in _references(theme)]


def _as_text(value: object) -> str:
    """One line, which a spreadsheet does not take for a formula."""
    cell = " ".join(str(value).split())
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
