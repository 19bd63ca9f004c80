#!/usr/bin/python3
"""Paints the built-in sprites into assets/. Needs NumPy and Pillow.

Those in this file are the presets'. A preset is one plain emitter, so its sprite carries the
variety: several specks of different sizes in one picture, set off its centre so that spin makes
them swirl. Streaks point along +x, for face_direction.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from brushes import Colour, Plane, Sheet, bell, billows, ramp, smoothstep, to_image
from elements import ELEMENTS
from props import PROPS
from scenery import SCENERY


def soft_disc() -> Image.Image:
    x, y = (np.mgrid[:32, :32] + 0.5) / 16 - 1
    return to_image(np.ones((32, 32, 3)), np.maximum(0, 1 - x * x - y * y) ** 2)


def stardust() -> Image.Image:
    sheet = Sheet(96, 96, seed=4)
    sheet.shine(0.085 * smoothstep(1, 0.05, sheet.distance()), (1, 0.16, 0.4))
    star = sheet.distance(0.36, 0)
    sheet.shine(0.3 * bell(star, 0.15), (1, 0.45, 0.55))
    sheet.shine(1.6 * bell(star, 0.042))
    sheet.glint(0.36, 0, 0.56, 0.02, (1, 1, 1))
    for index, (x, y) in enumerate(sheet.scatter(5, 0.6, 0.9)):
        sheet.shine(bell(sheet.distance(x, y), 0.018 + 0.004 * index))
    return sheet.finish()


def streak(sheet: Sheet, head: float, tail: float, thickness: float, y: float = 0) -> Plane:
    """A round head at x = `head` that thins and fades towards x = `tail`."""
    along = np.clip((sheet.x - tail) / (head - tail), 0, 1)
    distance = np.hypot(np.maximum(sheet.x - head, 0), sheet.y - y)
    return along**1.4 * bell(distance, thickness * (0.3 + 0.7 * along))


def tracer() -> Image.Image:
    sheet = Sheet(128, 64, seed=7)
    # Faint on its own, this flame adds up to the muzzle flash while the pellets are together.
    flame = smoothstep(1, 0.1, np.hypot((sheet.x + 0.6) / 1.35, sheet.y * 1.05))
    sheet.shine(0.1 * flame * smoothstep(-1.5, 1.5, sheet.noise(7)), (1, 0.42, 0.1))
    sheet.shine(0.25 * streak(sheet, 1.55, -1.5, 0.13), (1, 0.42, 0.1))
    sheet.shine(0.7 * streak(sheet, 1.6, -1.9, 0.028), (1, 0.8, 0.5))
    sheet.shine(1.7 * bell(np.hypot((sheet.x - 1.58) * 0.6, sheet.y), 0.052))
    return sheet.finish()


def comet() -> Image.Image:
    sheet = Sheet(128, 32, seed=2)
    sheet.shine(1.1 * streak(sheet, 2.9, -3.9, 0.085), (1, 0.58, 0.1))
    for x in np.linspace(-3.4, 2, 16):
        spread = sheet.random.normal(0, 0.08 + 0.035 * (2 - x))
        sheet.shine((1.1 + 0.1 * x) * bell(sheet.distance(x, spread), 0.07), (1, 0.62, 0.15))
    sheet.shine(0.7 * streak(sheet, 3, 1, 0.42), (1, 0.03, 0.32))
    sheet.shine(1.5 * bell(np.hypot((sheet.x - 2.95) * 0.6, sheet.y), 0.18), (1, 0.9, 1))
    return sheet.finish()


def spark() -> Image.Image:
    sheet = Sheet(96, 32)
    sheet.shine(0.3 * streak(sheet, 1.9, -2.9, 0.45), (1, 0.35, 0.06))
    sheet.shine(1.9 * streak(sheet, 2.1, -2.9, 0.14), (1, 0.8, 0.5))
    return sheet.finish()


def fireball() -> Image.Image:
    sheet = Sheet(128, 80, seed=5)
    height, light = billows(sheet, centre=-0.6)
    heat = 0.6 * height + 0.8 * light + 0.13 * sheet.noise(8, billow=True)
    fire: list[tuple[float, Colour]] = [
        (0, (0.3, 0.03, 0.01)),
        (0.25, (0.75, 0.17, 0.02)),
        (0.5, (1, 0.42, 0.09)),
        (1, (1, 0.75, 0.42)),
    ]
    sheet.coat(smoothstep(0, 0.45, height), ramp(heat, fire))
    sheet.shine(2.2 * streak(sheet, 1.5, 0.55, 0.02, 0.11), (1, 0.6, 0.2))
    sheet.shine(1.8 * streak(sheet, 0.9, 0.4, 0.014, -0.51), (1, 0.6, 0.2))
    return sheet.finish()


def smoke_puff() -> Image.Image:
    sheet = Sheet(128, 128, seed=11)
    height, light = billows(sheet)
    shade = np.clip(0.62 + 1.6 * light, 0.22, 1)
    sheet.coat(smoothstep(0, 0.7, height), np.dstack([shade] * 3))
    return sheet.finish()


def dust_cloud() -> Image.Image:
    sheet = Sheet(128, 128, seed=14)
    grain = sheet.noise(6, 5)
    body = smoothstep(0.98, 0.1, sheet.distance()) * smoothstep(-2.6, 2, grain)
    shade = np.clip(0.7 + 0.2 * sheet.y + 0.1 * (grain - np.roll(grain, 20, axis=0)), 0.4, 1)
    sheet.coat(0.36 * body, np.dstack([shade] * 3))
    for x, y in sheet.scatter(14, 0.4, 0.96):
        sheet.coat(smoothstep(sheet.random.uniform(0.012, 0.024), 0.004, sheet.distance(x, y)))
    return sheet.finish()


def droplets() -> Image.Image:
    sheet = Sheet(64, 32)
    sheet.shine(0.1 * smoothstep(1, 0, np.hypot(sheet.x / 2, sheet.y)), (0.3, 0.6, 1))
    for head, tail, thickness, y in ((1.4, -1.8, 0.13, 0), (0, -1.2, 0.08, 0.68)):
        sheet.shine(0.8 * streak(sheet, head, tail, thickness, y), (0.55, 0.8, 1))
        sheet.shine(0.8 * bell(sheet.distance(head - 0.05, y + 0.03), 0.6 * thickness))
    sheet.shine(0.8 * bell(sheet.distance(-1.1, -0.62), 0.09), (0.7, 0.9, 1))
    return sheet.finish()


def ember() -> Image.Image:
    sheet = Sheet(64, 64)
    along, across = sheet.axes(0.36, 0, 70)
    sheet.shine(0.17 * smoothstep(0.62, 0, sheet.distance(0.36, 0)), (1, 0.25, 0.04))
    flake = np.hypot(along * 0.5, across + 1.3 * along**2)
    sheet.shine(0.7 * bell(flake, 0.07), (1, 0.35, 0.06))
    sheet.shine(1.6 * bell(flake, 0.034), (1, 0.85, 0.5))
    sheet.shine(1.3 * bell(sheet.distance(-0.7, 0.3), 0.04), (1, 0.55, 0.16))
    sheet.shine(0.9 * bell(sheet.distance(-0.25, -0.75), 0.03), (1, 0.4, 0.1))
    return sheet.finish()


def snowflakes() -> Image.Image:
    sheet = Sheet(96, 96, seed=3)
    centre, reach = (0.45, 0.1), 0.22
    crystal = np.zeros(sheet.x.shape)
    for heading in range(0, 360, 60):
        along, across = sheet.axes(*centre, heading)
        crystal += bell(across, 0.016) * (along > 0) * (along < reach)
        branch = along - 0.55 * reach - 0.7 * np.abs(across)
        crystal += bell(branch, 0.016) * (np.abs(across) < 0.26 * reach)
    sheet.coat(0.2 * bell(sheet.distance(*centre), 0.2), (0.7, 0.85, 1))
    sheet.coat(np.minimum(crystal, 1))
    specks = ((-0.6, 0.45, 0.1, 0.9), (-0.3, -0.7, 0.065, 0.75), (0.1, 0.85, 0.045, 0.55),
              (0.5, -0.72, 0.04, 0.45), (-0.85, -0.2, 0.035, 0.4))
    for x, y, radius, alpha in specks:
        sheet.coat(alpha * smoothstep(radius * 1.2, radius * 0.2, sheet.distance(x, y)))
    return sheet.finish()


def rain_streaks() -> Image.Image:
    sheet = Sheet(128, 32)
    sheet.coat(streak(sheet, 3.6, -2.2, 0.075, 0.1))
    sheet.coat(0.45 * streak(sheet, -0.4, -3.9, 0.055, -0.75))
    sheet.coat(0.3 * streak(sheet, 1, -1.8, 0.05, 0.8))
    return sheet.finish()


def paper_scraps() -> Image.Image:
    sheet = Sheet(96, 96, seed=6)
    # Colour, half length, half width and curl: some lie flat, some are seen nearly edge on.
    scraps: list[tuple[Colour, float, float, float]] = [
        ((1, 0.2, 0.42), 0.16, 0.09, 0.01),
        ((0.15, 0.78, 1), 0.15, 0.075, 0),
        ((1, 0.82, 0.15), 0.13, 0.1, 0.01),
        ((0.66, 0.4, 1), 0.15, 0.06, 0.015),
        ((0.25, 0.92, 0.5), 0.13, 0.06, 0),
        ((1, 0.55, 0.15), 0.21, 0.03, 0.045),
    ]
    for (x, y), (colour, length, width, curl) in zip(sheet.scatter(6, 0.45, 0.76), scraps):
        along, across = sheet.axes(x, y, sheet.random.uniform(0, 180))
        across = across + curl * np.sin(along * 22)
        inside = (np.abs(along + 0.3 * across) < length) & (np.abs(across) < width)
        sheen = ramp(along / length, [(-1, (0.68, 0.68, 0.68)), (0.3, (1, 1, 1))])
        sheet.coat(inside.astype(np.float64), sheen * colour)
    return sheet.finish()


def swoosh(sheet: Sheet, orbit: float, degrees: float, size: float) -> None:
    """A star that runs anticlockwise round the centre, with its tail."""
    along, across = sheet.axes(0, 0, degrees)
    turns_behind = np.mod(-np.arctan2(across, along) / (2 * np.pi), 1)
    tail = np.clip(1 - turns_behind / 0.55, 0, 1) * smoothstep(0, 0.012, turns_behind)
    off_track = sheet.distance() - orbit * (1 - 0.45 * turns_behind)
    sheet.shine(0.2 * size * tail * bell(off_track, 0.09), (0.55, 0.45, 1))
    sheet.shine(0.8 * size * tail**2 * bell(off_track, 0.006 + 0.008 * tail), (0.85, 0.95, 1))
    x, y = orbit * np.cos(np.radians(degrees)), orbit * np.sin(np.radians(degrees))
    sheet.shine(0.4 * bell(sheet.distance(x, y), 0.065 * size), (0.7, 0.6, 1))
    sheet.shine(1.5 * bell(sheet.distance(x, y), 0.022 * size))
    sheet.glint(x, y, 0.14 * size, 0.011, (1, 1, 1))


def wisp() -> Image.Image:
    sheet = Sheet(128, 128, seed=1)
    sheet.shine(0.035 * bell(sheet.distance(), 0.25), (1, 0.7, 1))
    # Its glint is centred on a row and a column of texels, to stay sharp when enlarged.
    swoosh(sheet, 53.5 / 64, 0.535, 1)
    swoosh(sheet, 0.46, 170, 0.5)
    for x, y in sheet.scatter(7, 0.6, 0.95):
        sheet.shine(1.4 * bell(sheet.distance(x, y), sheet.random.uniform(0.006, 0.011)))
    return sheet.finish()


def hard_shape(inside: Callable[[Plane, Plane], Plane]) -> Image.Image:
    """White where `inside` is above 0, for x and y from -8 to 8.

    With an odd side, no pixel's centre falls between two texels, so the shape is symmetric at any
    whole size. With 17, sizes of 1 to 8 pixels give the shapes that a pixel artist would draw.
    """
    x, y = np.mgrid[-8:9, -8:9].astype(np.float64)
    return to_image(np.ones((17, 17, 3)), (inside(x, y) > 0).astype(np.float64))


def square() -> Image.Image:
    return hard_shape(lambda x, y: np.ones_like(x))


def disc() -> Image.Image:
    return hard_shape(lambda x, y: 8.4 - np.hypot(x, y))


def diamond() -> Image.Image:
    return hard_shape(lambda x, y: 8.5 - np.abs(x) - np.abs(y))


SPRITES = (soft_disc, stardust, tracer, comet, fireball, spark, smoke_puff, dust_cloud, droplets,
           ember, snowflakes, rain_streaks, paper_scraps, wisp, square, disc, diamond)
PAINTERS = {paint.__name__: paint for paint in (*SPRITES, *ELEMENTS, *PROPS, *SCENERY)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    assets = Path(__file__).parents[1] / "assets"
    parser.add_argument("folder", nargs="?", type=Path, default=assets)
    parser.add_argument("--only", nargs="+", metavar="SPRITE", choices=PAINTERS, default=PAINTERS)
    arguments = parser.parse_args()
    for name in arguments.only:
        PAINTERS[name]().save(arguments.folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
