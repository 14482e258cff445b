"""The geometry of line charts, which templates/desk/chart.html draws."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import Any, NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 64, 930, 12, 196
MOST_LABELS = 10
MOST_MARKS = 40


class Point(NamedTuple):
    x: float
    label: str
    value: float


def line_chart(lines: Mapping[str, Sequence[Point]], *, shares: bool = False) -> dict[str, Any] | None:
    """Values are counts or, with `shares`, run from 0 to 1. Numbers come as text, so that no locale changes them."""
    labels = dict(sorted((point.x, point.label) for points in lines.values() for point in points))
    if not labels:
        return None
    first, last = min(labels), max(labels)
    levels = [0, 0.25, 0.5, 0.75, 1] if shares else _levels([p.value for points in lines.values() for p in points])

    def across(x: float) -> float:
        return LEFT + (RIGHT - LEFT) * ((x - first) / (last - first) if last > first else 0.5)

    def up(value: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * (value - levels[0]) / (levels[-1] - levels[0]):.1f}"

    def shown(value: float) -> str:
        return f"{value:.0%}" if shares else f"{value:,.0f}"

    def drawn(name: str, points: Sequence[Point]) -> dict[str, Any]:
        marks = [{"x": f"{across(p.x):.1f}", "y": up(p.value), "text": f"{p.label}: {shown(p.value)}"} for p in points]
        path = " ".join(f"{mark['x']},{mark['y']}" for mark in marks)
        return {"name": name, "path": path, "marks": marks[-MOST_MARKS:]}

    ticks: list[tuple[float, str]] = []
    for x, label in labels.items():
        if not ticks or across(x) - ticks[-1][0] >= (RIGHT - LEFT) / MOST_LABELS:
            ticks.append((across(x), label))
    return {
        "left": str(LEFT),
        "right": str(RIGHT),
        "lines": [drawn(name, points) for name, points in lines.items()],
        "levels": [{"y": up(level), "text": shown(level)} for level in levels],
        "ticks": [{"x": f"{x:.1f}", "text": label} for x, label in ticks],
    }


def _levels(values: Sequence[float]) -> list[float]:
    """A few round numbers that span the values, 1, 2 or 5 times a power of ten apart."""
    least = max((max(values) - min(values)) / 5, 1)
    power = 10.0 ** floor(log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    lowest = floor(min(values) / step)
    return [step * level for level in range(lowest, max(ceil(max(values) / step), lowest + 1) + 1)]
