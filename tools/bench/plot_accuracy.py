#!/usr/bin/env python3
"""Draws each method's accuracy against the time of its step, as SVG, from the JSON of tarn-bench.

Usage: plot_accuracy.py FILE.json
"""

import json
import math
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from plot import line, text  # noqa: E402

WIDTH, HEIGHT = 900, 400
PANEL_WIDTH, TOP, BOTTOM = 370, 60, 350
TIMES = [0.1, 0.3, 1, 3, 10]
METHODS = [
    ("peer", "webgl-fluid", "#c2412d"),
    ("MacCormack", "MacCormack", "#1f6fb5"),
    ("flow map", "Flow maps", "#25855a"),
]
# The left edge, the case, its figure, the title and the ticks.
PANELS: list[tuple[int, str, str, str, list[float]]] = [
    (50, "vortices", "seconds", "Seconds until the vortices merge", [1, 10, 100, 500]),
    (500, "disk", "error", "Error in the slotted disk", [0.01, 0.1, 1, 1.5]),
]


def share(value: float, ticks: list[float]) -> float:
    return math.log(max(value, ticks[0]) / ticks[0], ticks[-1] / ticks[0])


def main() -> None:
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    report = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    for index, (_, label, color) in enumerate(METHODS):
        parts.append(line([(50 + 140 * index, 16), (74 + 140 * index, 16)], color))
        parts.append(text(80 + 140 * index, 20, label, "start"))
    parts.append(text(500, 20, "Each point is labelled with its grid's rows.", "start"))
    for left, case, figure, title, ticks in PANELS:
        parts.append(text(left, TOP - 12, title, "start"))
        parts.append(text(left + PANEL_WIDTH / 2, BOTTOM + 40, "milliseconds a step, fragment"))
        parts += [text(left + PANEL_WIDTH * share(t, TIMES), BOTTOM + 20, str(t)) for t in TIMES]
        for tick in ticks[:-1]:
            y = BOTTOM - (BOTTOM - TOP) * share(tick, ticks)
            parts.append(line([(left, y), (left + PANEL_WIDTH, y)], "#eeeeee"))
            parts.append(text(left - 8, y + 4, str(tick), "end"))
        for method, _, color in METHODS:
            points = []
            for row in report["rows"]:
                if row["subject"] == f"{case}, {method}":
                    x = left + PANEL_WIDTH * share(row["ms"], TIMES)
                    y = BOTTOM - (BOTTOM - TOP) * share(row[figure], ticks)
                    points.append((x, y))
                    parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{color}"/>')
                    rise = 14 if case == "vortices" else -4
                    side, anchor = (-6, "end") if method == "MacCormack" else (6, "start")
                    rise = rise if side > 0 else 8 - rise
                    parts.append(text(x + side, y + rise, row["size"].split("x")[1], anchor))
            parts.append(line(points, color))
    frame = f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *parts, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
