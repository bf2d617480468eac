#!/usr/bin/env python3
"""Prints one of the fountain's meshes, in metres: make-fountain.py basin|nozzle|apple."""

import math
import sys
from collections.abc import Callable

# A profile's points are a radius, a height, and how far the ornament moves that point.
Profile = list[tuple[float, float, float]]

BASIN: Profile = [
    (0.0, -0.02, 0), (0.39, -0.02, 0), (0.39, 0.012, 0), (0.375, 0.022, 0), (0.37, 0.05, 0),
    (0.382, 0.066, 0), (0.4, 0.072, 0), (0.407, 0.083, 0), (0.404, 0.094, 0), (0.396, 0.099, 0),
    (0.388, 0.099, 0), (0.386, 0.105, 0), (0.38, 0.108, 0), (0.338, 0.108, 0), (0.33, 0.105, 0),
    (0.327, 0.098, 0), (0.325, 0.08, 0), (0.317, 0.056, 0), (0.3, 0.043, 0), (0.275, 0.04, 0),
    (0.0, 0.04, 0),
]  # fmt: skip

NOZZLE: Profile = [
    (0.0, -0.025, 0), (0.028, -0.025, 0), (0.028, 0.012, 0), (0.0265, 0.014, 0), (0.024, 0.0145, 0),
    (0.0225, 0.019, 0), (0.0215, 0.03, 0), (0.022, 0.04, 0), (0.0235, 0.045, 0), (0.0255, 0.047, 0),
    (0.026, 0.05, 0), (0.0245, 0.0525, 0), (0.02, 0.053, 0), (0.0185, 0.051, 0), (0.0175, 0.011, 0),
    (0.0, 0.011, 0),
]  # fmt: skip

APPLE: Profile = [
    (0.0, -0.027, 0), (0.005, -0.029, 0.3), (0.011, -0.0335, 1), (0.017, -0.034, 1),
    (0.023, -0.0305, 0.8), (0.029, -0.023, 0.6), (0.034, -0.013, 0.4), (0.0372, -0.003, 0.3),
    (0.0385, 0.007, 0.3), (0.0375, 0.016, 0.3), (0.034, 0.0245, 0.4), (0.0285, 0.0305, 0.5),
    (0.022, 0.0335, 0.6), (0.0155, 0.0335, 0.6), (0.01, 0.031, 0.4), (0.0055, 0.0265, 0.2),
    (0.0014, 0.022, 0), (0.0012, 0.034, 0), (0.0015, 0.044, 0), (0.0022, 0.048, 0),
    (0.0, 0.0485, 0),
]  # fmt: skip


def plain(_angle: float) -> float:
    return 0.0


def lobes(angle: float) -> float:
    return 0.0012 * math.cos(5 * angle) + 0.0025 * math.sin(angle) + 0.0015 * math.cos(2 * angle)


def turn(profile: Profile, sides: int, ornament: Callable[[float], float]) -> None:
    print("# Made by tools/make-fountain.py")
    for radius, height, share in profile:
        for side in range(sides):
            angle = math.tau * side / sides
            reach = radius + share * ornament(angle)
            print(f"v {reach * math.cos(angle):.4f} {height:.4f} {-reach * math.sin(angle):.4f}")
    for row in range(len(profile) - 1):
        for side in range(sides):
            a, b = row * sides + side + 1, row * sides + (side + 1) % sides + 1
            print(f"f {a} {b} {b + sides} {a + sides}")


if __name__ == "__main__":
    MESHES = {
        "basin": (BASIN, 96, plain),
        "nozzle": (NOZZLE, 32, plain),
        "apple": (APPLE, 30, lobes),
    }
    if len(sys.argv) != 2 or sys.argv[1] not in MESHES:
        sys.exit(__doc__)
    turn(*MESHES[sys.argv[1]])
