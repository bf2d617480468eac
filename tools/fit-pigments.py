#!/usr/bin/env python3
"""Fits the bands of shaders/fluid/dye/pigment.glsl, and prints them with the mixes that they give.

The targets are what a painter expects of equal parts. They are model-labelled, and not measured.
"""

import math

Color = list[float]

MIXES = [
    ("0000ff", "ffff00", "2c9a40"),
    ("1a3cc8", "ffd400", "409440"),
    ("ff0000", "ffff00", "ff7418"),
    ("ff0000", "0000ff", "5a1a66"),
    ("00ffff", "ffff00", "30e838"),
    ("00ffff", "ff00ff", "4058f0"),
    ("ff00ff", "ffff00", "ff5030"),
    ("ff0000", "00c000", "6a5420"),
    ("0000ff", "ffffff", "4c7cff"),
    ("ff0000", "ffffff", "ff5860"),
    ("000000", "ffffff", "585858"),
]
PRIMARY_MIXES = 4  # the first, which count for more
WHITE_REFLECTANCE = 0.9


def parse(text: str) -> Color:
    return [int(text[i : i + 2], 16) / 255 for i in (0, 2, 4)]


def decode(value: float) -> float:
    return value / 12.92 if value <= 0.04045 else math.pow((value + 0.055) / 1.055, 2.4)


def encode(value: float) -> float:
    return value * 12.92 if value <= 0.0031308 else 1.055 * math.pow(value, 1 / 2.4) - 0.055


def bands_of(fit: list[float]) -> list[Color]:
    """Each row sums to 1, so that greys stay grey."""
    return [
        [1 - fit[0] - fit[1], fit[0], fit[1]],
        [fit[2], 1 - fit[2] - fit[3], fit[3]],
        [fit[4], fit[5], 1 - fit[4] - fit[5]],
    ]


def determinant(rows: list[Color]) -> float:
    a, b, c = rows
    return sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3))


def pigments_of(fit: list[float], color: str) -> Color:
    """Absorption in each band, and scattering."""
    black, strength = fit[6:]
    ratios = []
    for band in bands_of(fit):
        share = sum(w * decode(c) for w, c in zip(band, parse(color), strict=True))
        reflectance = black + (WHITE_REFLECTANCE - black) * share
        ratios.append((1 - reflectance) ** 2 / (2 * reflectance))
    return [each / (1 + sum(ratios) / (10 * strength)) for each in [*ratios, 1]]


def mix(fit: list[float], first: str, second: str) -> Color:
    bands, black = bands_of(fit), fit[6]
    pairs = zip(pigments_of(fit, first), pigments_of(fit, second), strict=True)
    *absorption, scattering = [a + b for a, b in pairs]
    ratios = [each / scattering for each in absorption]
    shares = [
        (1 + r - math.sqrt(r * (r + 2)) - black) / (WHITE_REFLECTANCE - black) for r in ratios
    ]
    replaced = [
        [[*band[:i], share, *band[i + 1 :]] for band, share in zip(bands, shares, strict=True)]
        for i in range(3)
    ]
    return [encode(max(determinant(rows) / determinant(bands), 0)) for rows in replaced]


def misfit(fit: list[float]) -> float:
    if min(fit) < 0 or min(fit[6:]) < 0.005:
        return math.inf
    total = 0.0
    for index, (first, second, goal) in enumerate(MIXES):
        errors = [min(c, 1) - g for c, g in zip(mix(fit, first, second), parse(goal), strict=True)]
        grey = sum(errors) / 3  # lightness matters less than hue
        weight = 4 if index < PRIMARY_MIXES else 1
        total += weight * (sum((error - grey) ** 2 for error in errors) + 0.3 * grey**2)
    return total


def main() -> None:
    fit, step = [0.05] * 7 + [1.0], 0.04
    while step > 1e-4:
        moves = [[*fit[:i], fit[i] + d, *fit[i + 1 :]] for i in range(8) for d in (step, -step)]
        best = min(moves, key=misfit)
        fit, step = (best, step) if misfit(best) < misfit(fit) else (fit, step / 2)
    print("bands", [[round(w, 3) for w in band] for band in bands_of(fit)])
    print(f"black {fit[6]:.3f}, strength {10 * fit[7]:.2f}")
    for first, second, goal in MIXES:
        found = "".join(f"{round(255 * min(c, 1)):02x}" for c in mix(fit, first, second))
        print(f"{first} + {second} = {found}, for {goal}")


if __name__ == "__main__":
    main()
