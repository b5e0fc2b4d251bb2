"""The precision-recall curve as an SVG image that needs no other file."""

from collections.abc import Sequence
from html import escape

from neuevent.scoring.confidence import CurvePoint

SIDE, MARGIN = 400, 60  # pixels of the square plot, and around it
MARKED_CONFIDENCES = (0.9, 0.7, 0.5, 0.3)
COLOUR = "#0b62a4"


def curve_svg(curve: Sequence[CurvePoint], title: str) -> str:
    """Precision against recall, with the points that some round thresholds give."""
    size = SIDE + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}"'
        f' viewBox="0 0 {size} {size}" font-family="sans-serif" font-size="13">',
        f'<rect width="{size}" height="{size}" fill="white"/>',
        _text(size / 2, 22, title),
        _text(size / 2, 42, "Labels give the minimum confidence"),
        _text(size / 2, size - 16, "Recall (%)"),
        f'<g transform="rotate(-90)">{_text(-size / 2, 20, "Precision (%)")}</g>',
    ]
    for percent in range(0, 101, 20):
        x, y = _position(percent, percent)
        parts += [
            f'<path d="M{x} {MARGIN}v{SIDE}M{MARGIN} {y}h{SIDE}" stroke="#ddd"/>',
            _text(x, MARGIN + SIDE + 20, str(percent)),
            _text(MARGIN - 8, y + 4, str(percent), "end"),
        ]
    positions = [_position(point.counts.recall, point.counts.precision) for point in curve]
    line = " ".join(f"{x},{y}" for x, y in positions)
    parts.append(f'<polyline points="{line}" fill="none" stroke="{COLOUR}" stroke-width="2"/>')

    # A threshold keeps a prefix of the curve. The highest of those that keep the same one shows.
    labels: dict[int, str] = {}
    for threshold in MARKED_CONFIDENCES:
        labels.setdefault(sum(point.confidence >= threshold for point in curve), str(threshold))
    if curve:
        labels[len(curve)] = f"all: F {curve[-1].counts.f:.2f}"
    for kept, label in labels.items():
        if kept:
            x, y = positions[kept - 1]
            parts.append(f'<circle cx="{x}" cy="{y}" r="3.5" fill="{COLOUR}"/>')
            parts.append(_text(x + 6, y + (16 if kept == len(curve) else -6), label, "start"))
    return "\n".join([*parts, "</svg>\n"])


def _position(recall: float, precision: float) -> tuple[float, float]:
    return round(MARGIN + SIDE * recall / 100, 1), round(MARGIN + SIDE * (1 - precision / 100), 1)


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'
