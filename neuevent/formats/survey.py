"""A corpus's problems and counts, for `neuevent check`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from neuevent.annotation.document import Document
from neuevent.errors import InputError
from neuevent.formats.linking import Problems
from neuevent.formats.reading import read_results
from neuevent.formats.sources import Options


class Survey:
    """Reports each problem as it is met, and counts what is read."""

    def __init__(self, report: Callable[[InputError], None]) -> None:
        self._report = report
        self.problems = 0
        self._documents: Counter[str] = Counter()
        self._read = self._unread = self._equivalences = 0
        self._types: dict[str, Counter[str]] = {
            kind: Counter() for kind in ("Entities", "Events", "Modifiers", "Relations")
        }

    def read(self, inputs: Iterable[Path], format: str | None, encoding: str) -> Iterator[Document]:
        """The documents that can be read. The counts are whole once the last is taken."""
        first_files: dict[str, str] = {}
        options = Options(encoding=encoding, on_misplaced=self._note)
        for file, result in read_results(inputs, format, options):
            if isinstance(result, InputError):
                self._skip(result)
                continue
            if result.id in first_files:
                cause = f"the document id {result.id} is also used in {first_files[result.id]}"
                self._note(InputError(file, cause))
            first_files.setdefault(result.id, file)
            self._count(result)
            yield result

    def table(self) -> str:
        rows = [("Documents", self._read)]
        rows += [(f"  {name}", count) for name, count in (+self._documents).items()]
        if self._unread:
            rows.append(("Unreadable, and not counted", self._unread))
        for kind, types in self._types.items():
            if types or kind in ("Entities", "Events"):
                rows.append((kind, types.total()))
                rows += [(f"  {type}", count) for type, count in types.most_common()]
        if self._equivalences:
            rows.append(("Equivalences", self._equivalences))
        width = max(len(name) for name, _ in rows)
        return "\n".join(f"{name:<{width}}  {count:>9,}" for name, count in rows)

    def _count(self, document: Document) -> None:
        self._read += 1
        self._documents["with no text"] += not document.text.strip()
        self._documents["with entities yet to be found"] += document.needs_entities
        self._documents["with no events"] += not document.events
        self._equivalences += len(document.equivalences)
        self._types["Entities"].update(entity.type for entity in document.entities)
        self._types["Events"].update(event.type for event in document.events)
        self._types["Modifiers"].update(m.type for e in document.events for m in e.modifiers)
        self._types["Relations"].update(relation.type for relation in document.relations)

    def _skip(self, error: InputError) -> None:
        self._unread += 1
        for problem in error.problems if isinstance(error, Problems) else [error]:
            self._note(problem)

    def _note(self, problem: InputError) -> None:
        self.problems += 1
        self._report(problem)
