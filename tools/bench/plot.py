#!/usr/bin/env python3
"""Draws the fluid's step time against its grid, as SVG, from the JSON of tarn-bench.

Usage: plot.py FILE.json
"""

import json
import math
import sys
from pathlib import Path
from xml.sax.saxutils import escape

WIDTH, HEIGHT = 760, 400
LEFT, RIGHT, TOP, BOTTOM = 60, 520, 40, 350
SIZES = [2**power for power in range(8, 13)]
TIMES = [0.1, 1, 10, 100]
LEAST_MS, MOST_MS = 0.05, 100

# The subject, the back end, the label, the colour and the dashes.
SERIES = [
    ("step", "fragment", "Tarn's defaults, fragment", "#1f6fb5", "none"),
    ("peer", "fragment", "webgl-fluid, fragment", "#c2412d", "none"),
    ("step, like for like", "fragment", "Tarn like for like, fragment", "#1f6fb5", "6 4"),
    ("step", "compute", "Tarn's defaults, compute", "#25855a", "none"),
    ("classic, 20 sweeps", "compute", "20 Jacobi sweeps, compute", "#888888", "none"),
    ("step, like for like", "compute", "Tarn like for like, compute", "#25855a", "6 4"),
]


def x_of(cells: float) -> float:
    return LEFT + (RIGHT - LEFT) * math.log(cells / SIZES[0], SIZES[-1] / SIZES[0])


def y_of(milliseconds: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * math.log(milliseconds / LEAST_MS, MOST_MS / LEAST_MS)


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def line(points: list[tuple[float, float]], color: str, dashes: str = "none") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    style = f'fill="none" stroke="{color}" stroke-width="2" stroke-dasharray="{dashes}"'
    return f'<polyline points="{path}" {style}/>'


def main() -> None:
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    report = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    parts = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(LEFT, TOP - 16, f"Milliseconds a step: {report['renderer']}", "start"),
        text((LEFT + RIGHT) / 2, BOTTOM + 40, "cells a side"),
    ]
    parts += [text(x_of(cells), BOTTOM + 20, str(cells)) for cells in SIZES]
    for time in TIMES:
        parts.append(line([(LEFT, y_of(time)), (RIGHT, y_of(time))], "#eeeeee"))
        parts.append(text(LEFT - 8, y_of(time) + 4, str(time), "end"))
    for index, (subject, backend, label, color, dashes) in enumerate(SERIES):
        points = [
            (x_of(int(row["size"])), y_of(row["ms"]))
            for row in report["rows"]
            if (row["subject"], row["backend"]) == (subject, backend) and row["size"].isdigit()
        ]
        key = TOP + 20 + 24 * index
        parts.append(line(points, color, dashes))
        parts.append(line([(RIGHT + 12, key), (RIGHT + 36, key)], color, dashes))
        parts.append(text(RIGHT + 42, key + 4, label, "start"))
    frame = f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *parts, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
