"""What stands in the scenes that have a world. Their colliders follow these outlines."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from brushes import Colour, Sheet, bell, ramp, smoothstep
from props import GOLD, IRON, WOOD, fibres
from solids import Point, box, carve, cover, disc, polygon, rod, tint

BEAM: Colour = (0.15, 0.1, 0.1)
LAMP: Colour = (1, 0.62, 0.22)


def window(sheet: Sheet, x: float, y: float, half: Point, is_lit: bool = True) -> None:
    pane = box(sheet, x - half[0], y - half[1], x + half[0], y + half[1])
    carve(sheet, pane + 0.018, BEAM, 0.015)
    glass: list[tuple[float, Colour]] = ([(-1, (1, 0.88, 0.55)), (1, (1, 0.6, 0.2))] if is_lit
                                         else [(-1, (0.07, 0.09, 0.16)), (1, (0.16, 0.22, 0.34))])
    bars = np.minimum(np.abs(sheet.x - x), np.abs(sheet.y - y)) > 0.007
    sheet.coat(cover(pane) * bars, ramp((sheet.y - y) / half[1], glass))
    tint(sheet, 0.22 * is_lit * bell(sheet.distance(x, y), 2.4 * half[1]), LAMP)


def door(sheet: Sheet, x: float, half: float, top: float) -> None:
    arch = np.maximum(box(sheet, x - half, -1, x + half, top - half),
                      disc(sheet, x, top - half, half))
    carve(sheet, arch + 0.02, BEAM, 0.015)
    sheet.coat(cover(arch), (0.6 + 0.12 * fibres(sheet, sheet.x, 120))[..., None] * WOOD)
    carve(sheet, disc(sheet, x + 0.6 * half, top / 2 - 0.55, 0.13 * half), GOLD, 0.01)


def timbers(sheet: Sheet, lines: Sequence[tuple[Point, Point]], radius: float) -> None:
    for start, end in lines:
        carve(sheet, rod(sheet, start, end, radius), BEAM, radius)


def townhouse() -> Image.Image:
    sheet = Sheet(224, 320, seed=1)
    outline = [(-0.56, -1), (0.56, -1), (0.56, 0.36), (0, 0.92), (-0.56, 0.36)]
    plaster = 0.85 + 0.15 * sheet.y + 0.025 * sheet.noise(14)
    sheet.coat(cover(polygon(sheet, outline)), plaster[..., None] * (0.3, 0.31, 0.4))
    timbers(sheet, [*(((x, -1), (x, 0.33)) for x in (-0.545, 0.545)),
                    *(((x, -0.52), (x, 0.33)) for x in (-0.18, 0.18)),
                    *(((-0.55, y), (0.55, y)) for y in (-0.52, -0.1, 0.33)),
                    ((-0.4, 0.33), (-0.24, 0.66)), ((0.4, 0.33), (0.24, 0.66)),
                    ((-0.18, -0.52), (0.18, -0.1)), ((0.18, -0.52), (-0.18, -0.1))], 0.018)
    for x, y, is_lit in ((0, 0.54, True), (-0.36, 0.11, False), (0, 0.11, True), (0.36, 0.11, True),
                         (-0.36, -0.31, True), (0.36, -0.31, False)):
        window(sheet, x, y, (0.075, 0.105), is_lit)
    window(sheet, -0.22, -0.74, (0.17, 0.1))
    door(sheet, 0.27, 0.11, -0.61)
    for side in (-1, 1):
        carve(sheet, rod(sheet, (0.64 * side, 0.29), (0, 0.93), 0.04), (0.4, 0.2, 0.19), 0.03, 0.3)
    return sheet.finish()


def cottage() -> Image.Image:
    sheet = Sheet(320, 200, seed=2)
    plaster = 0.9 + 0.03 * sheet.noise(14)
    sheet.coat(cover(box(sheet, -1.3, -1, 1.3, 0)), plaster[..., None] * (0.33, 0.31, 0.37))
    timbers(sheet, [((x, -1), (x, 0)) for x in (-1.28, -0.42, 0.42, 1.28)], 0.03)
    for x in (-0.85, 0.85):
        window(sheet, x, -0.5, (0.2, 0.17))
    door(sheet, 0, 0.19, -0.28)
    carve(sheet, box(sheet, 0.38, 0.5, 0.66, 0.92), (0.36, 0.22, 0.2), 0.03,
          grain=0.003 * np.sin(70 * sheet.y))
    carve(sheet, box(sheet, 0.34, 0.88, 0.7, 0.96), (0.3, 0.3, 0.36), 0.02)
    row, height = np.divmod(sheet.y + 1, 0.11)
    column, across = np.divmod(sheet.x + 2 + 0.08 * row, 0.16)
    shade = sheet.random.uniform(0.8, 1.1, (20, 40))[row.astype(int), column.astype(int)]
    shade *= (1.15 - 5 * height) * (0.6 + 0.4 * smoothstep(0, 0.025, across))
    roof = polygon(sheet, [(-1.55, -0.1), (1.55, -0.1), (0.85, 0.68), (-0.85, 0.68)])
    carve(sheet, roof, shade[..., None] * (0.25, 0.3, 0.45), 0.03, 0.3)
    return sheet.finish()


def walker() -> Image.Image:
    """Four frames of a stride, under an umbrella."""
    strip = Image.new("RGBA", (384, 128))
    for frame, stride in enumerate((0.22, 0.12, 0.02, 0.12)):
        sheet = Sheet(96, 128)
        for foot in (-stride, stride):
            carve(sheet, rod(sheet, (0, -0.5), (foot, -0.9), 0.05), IRON, 0.04)
            carve(sheet, rod(sheet, (foot, -0.92), (foot + 0.08, -0.93), 0.045), WOOD, 0.04)
        coat = polygon(sheet, [(-0.22, -0.56), (0.18, -0.56), (0.07, 0), (-0.1, 0)], 0.04)
        carve(sheet, coat, (0.95, 0.72, 0.12), 0.12, 0.2)
        carve(sheet, disc(sheet, -0.02, 0.17, 0.15), (0.95, 0.72, 0.12), 0.12)
        carve(sheet, disc(sheet, 0.04, 0.16, 0.1), (0.95, 0.7, 0.55), 0.06)
        carve(sheet, rod(sheet, (0.22, -0.2), (0.06, 0.55), 0.014), IRON, 0.01)
        carve(sheet, rod(sheet, (-0.02, -0.08), (0.19, -0.18), 0.05), (0.9, 0.65, 0.1), 0.05)
        hem = sheet.y - 0.42 - 0.05 * np.abs(np.sin(sheet.x * np.pi / 0.35))
        carve(sheet, np.where(hem > 0, disc(sheet, 0, 0.2, 0.72), -1),
              (0.85, 0.13, 0.17), 0.4, 0.3)
        strip.paste(sheet.finish(), (96 * frame, 0))
    return strip


def fir() -> Image.Image:
    sheet = Sheet(112, 192, seed=4)
    rough = sheet.noise(16, 2)
    carve(sheet, box(sheet, -0.05, -1, 0.05, -0.6), BEAM, 0.04)
    for low, half in zip(np.linspace(-0.8, 0.55, 6), np.linspace(0.53, 0.17, 6)):
        tier = polygon(sheet, [(-half, low), (half, low), (0, min(low + 0.62, 0.96))])
        snow = smoothstep(0.09, 0.15, sheet.y - low + 0.03 * rough)
        carve(sheet, tier + 0.012 * rough,
              ramp(snow, [(0, (0.07, 0.19, 0.2)), (1, (0.52, 0.62, 0.8))]), 0.06)
    return sheet.finish()


def stone_block() -> Image.Image:
    sheet = Sheet(112, 56, seed=5)
    rough = sheet.noise(9)
    carve(sheet, box(sheet, -1.98, -0.98, 1.98, 0.98) - 0.012 * np.abs(rough), (0.8, 0.8, 0.8), 0.16,
          grain=0.007 * rough)
    return sheet.finish()


def grindstone() -> Image.Image:
    sheet = Sheet(128, 128, seed=6)
    carve(sheet, disc(sheet, 0, 0, 0.96), (0.4, 0.37, 0.36), 0.1,
          grain=0.012 * sheet.noise(14) + 0.003 * np.sin(40 * sheet.distance()), light=(0, 0.1))
    carve(sheet, disc(sheet, 0, 0, 0.34), IRON, 0.08, 0.3, light=(0, 0.1))
    for x, y in ((0, 0), (0.22, 0), (-0.22, 0), (0, 0.22), (0, -0.22)):
        carve(sheet, disc(sheet, x, y, 0.055), GOLD, 0.05)
    return sheet.finish()


def purse() -> Image.Image:
    sheet = Sheet(128, 128, seed=7)
    velvet: Colour = (0.68, 0.12, 0.2)
    folds = np.sin(9 * sheet.x / (0.35 + np.abs(sheet.y - 0.42))) * bell(sheet.y - 0.42, 0.4)
    mouth = polygon(sheet, [(-0.2, 0.4), (0.2, 0.4), (0.46, 0.8), (-0.46, 0.8)], 0.04)
    carve(sheet, mouth, velvet, 0.15, grain=0.015 * folds)
    carve(sheet, disc(sheet, 0, 0.8, 0.48, 0.28), (0.25, 0.03, 0.07), 0.04)
    for x in (-0.24, 0.24, -0.08, 0.1):
        carve(sheet, disc(sheet, x, 0.84 - 0.2 * abs(x), 0.13, 0.7), (1.2, 0.9, 0.3), 0.05, 0.6)
    body = np.maximum(disc(sheet, 0, -0.3, 0.8, 0.8), disc(sheet, 0, -0.05, 0.56))
    carve(sheet, body, velvet, 0.55, 0.12, 0.02 * folds)
    for start, end in (((-0.27, 0.44), (0.27, 0.44)), ((0.2, 0.44), (0.5, 0.14)),
                       ((0.2, 0.44), (0.62, 0.34))):
        carve(sheet, rod(sheet, start, end, 0.045), GOLD, 0.045, 0.5)
    star = [((0.32 - 0.18 * (i % 2)) * np.sin(i * np.pi / 5),
             (0.32 - 0.18 * (i % 2)) * np.cos(i * np.pi / 5) - 0.34) for i in range(10)]
    carve(sheet, polygon(sheet, star, 0.01), GOLD, 0.1, 0.5)
    return sheet.finish()


def orb() -> Image.Image:
    sheet = Sheet(112, 112)
    for heading in range(0, 360, 60):
        x, y = np.cos(np.radians(heading)), np.sin(np.radians(heading))
        carve(sheet, rod(sheet, (0.6 * x, 0.6 * y), (0.93 * x, 0.93 * y), 0.13, 0.02), GOLD, 0.1, 0.5)
    carve(sheet, disc(sheet, 0, 0, 0.68), GOLD, 0.1, 0.5)
    carve(sheet, disc(sheet, 0, 0, 0.55), (0.12, 0.16, 0.5), 0.55, 0.7)
    tint(sheet, bell(sheet.distance(), 0.33), (0.5, 0.75, 1))
    return sheet.finish()


SCENERY = (townhouse, cottage, walker, fir, stone_block, grindstone, purse, orb)
