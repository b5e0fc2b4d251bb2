"""Sizes past which a document is refused. Each is far above what real files hold."""

from neuevent.errors import InputError

MAX_DOCUMENT_CHARACTERS = 10_000_000
# One file, line or record that is held in memory whole: text, annotation and markup together.
MAX_RECORD_SIZE = 100_000_000
MAX_EVENT_DEPTH = 50
# Events share their arguments, so a shallow one can still be huge when written out in full.
MAX_EVENT_SIZE = 10_000


def too_long(source: str, what: str, limit: int, line: int | None = None) -> InputError:
    return InputError(source, f"{what} is longer than the limit of {limit:,} characters", line)
