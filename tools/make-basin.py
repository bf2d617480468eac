#!/usr/bin/env python3
"""Prints assets/meshes/basin.obj: a two-tier fountain in metres, turned from a profile."""

import math

SIDES = 80
LIPS = 5  # dips in the upper bowl's rim, which the water leaves by

# Radius, height, and how far the lips bend it. It runs from the underside up and over.
PROFILE = [
    (0.0, -0.02, 0), (0.66, -0.02, 0), (0.66, 0.025, 0), (0.645, 0.04, 0), (0.615, 0.045, 0),
    (0.605, 0.065, 0), (0.612, 0.10, 0), (0.63, 0.125, 0), (0.655, 0.132, 0), (0.668, 0.145, 0),
    (0.668, 0.16, 0), (0.655, 0.174, 0), (0.63, 0.18, 0), (0.59, 0.18, 0), (0.572, 0.174, 0),
    (0.562, 0.16, 0), (0.56, 0.06, 0), (0.55, 0.04, 0), (0.53, 0.03, 0), (0.13, 0.03, 0),
    (0.13, 0.13, 0), (0.126, 0.144, 0), (0.114, 0.155, 0), (0.09, 0.165, 0), (0.074, 0.176, 0),
    (0.062, 0.19, 0), (0.052, 0.22, 0),
    (0.055, 0.25, 0), (0.062, 0.28, 0), (0.07, 0.305, 0), (0.092, 0.325, 0),
    (0.13, 0.338, 0.05), (0.18, 0.362, 0.3), (0.212, 0.398, 0.7), (0.235, 0.425, 0.95),
    (0.245, 0.437, 1), (0.242, 0.447, 1), (0.23, 0.451, 1), (0.215, 0.444, 0.9),
    (0.185, 0.41, 0.5), (0.13, 0.374, 0.1), (0.055, 0.365, 0), (0.042, 0.38, 0), (0.04, 0.43, 0),
    (0.034, 0.44, 0), (0.0, 0.44, 0),
]  # fmt: skip


def main() -> None:
    print("# Made by tools/make-basin.py")
    for radius, height, bend in PROFILE:
        for side in range(SIDES):
            angle = math.tau * side / SIDES
            lip = bend * (0.5 + 0.5 * math.cos(LIPS * angle)) ** 3
            reach = radius + 0.03 * lip
            x, z = reach * math.cos(angle), -reach * math.sin(angle)
            print(f"v {x:.4f} {height - 0.05 * lip:.4f} {z:.4f}")
    for row in range(len(PROFILE) - 1):
        for side in range(SIDES):
            a, b = row * SIDES + side + 1, row * SIDES + (side + 1) % SIDES + 1
            print(f"f {a} {b} {b + SIDES} {a + SIDES}")


if __name__ == "__main__":
    main()
