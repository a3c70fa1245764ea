"""Draws ratios against peers as SVG bars on a logarithmic scale, each with its target."""
import math
from collections.abc import Sequence
from html import escape

from common import Row

LEFT, DECADE, ROW_HEIGHT, TOP = 470, 110, 20, 52
DECADES = 3  # from 1 to 1,000; a longer bar stops there
SHORT_OF_ONE = 0.4  # of a decade, for the targets that allow Verbete to be slower
MET, MISSED, INK = "#2a7f62", "#c2571a", "#24292f"


def place(ratio: float) -> float:
    decades = min(max(math.log10(ratio), -SHORT_OF_ONE), DECADES)
    return round(LEFT + DECADE * (SHORT_OF_ONE + decades), 1)


def label(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{INK}">{escape(words)}</text>'


def upright(x: float, top: float, bottom: float, colour: str) -> str:
    return f'<path d="M{x} {top}V{bottom}" stroke="{colour}"/>'


def bar(row: Row, y: int) -> list[str]:
    ratio, target = row.ratio or 1, float(row.target.removesuffix("x"))
    start, end = sorted((place(1), place(ratio)))
    return [label(LEFT - 6, y + 13, f"{row.what} / {row.peer}", "end"),
            f'<rect x="{start}" y="{y + 3}" width="{end - start:.1f}" height="13" '
            f'fill="{MET if row.met else MISSED}"/>',
            upright(place(target), y + 1, y + 18, INK),
            label(max(end, place(target)) + 5, y + 13, f"{ratio:,.1f}×")]


def draw(rows: Sequence[Row]) -> str:
    shown = [row for row in rows if row.peer and row.target and row.unit != "%"]
    width, height = place(10 ** DECADES) + 60, TOP + ROW_HEIGHT * len(shown) + 10
    parts = ['<rect width="100%" height="100%" fill="white"/>',
             label(width / 2, 18, "Times better than the peer; a tick marks the target", "middle")]
    for ratio in (10 ** power for power in range(DECADES + 1)):
        parts += [upright(place(ratio), TOP - 6, height - 6, "#d0d7de"),
                  label(place(ratio), TOP - 10, f"{ratio:,}×", "middle")]
    for index, row in enumerate(shown):
        parts += bar(row, TOP + index * ROW_HEIGHT)
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            'font-family="sans-serif" font-size="12">\n' + "\n".join(parts) + "\n</svg>\n")
