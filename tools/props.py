"""The things that the gallery's effects come from, and their scenery. What moves heads +x."""

import numpy as np
from PIL import Image

from brushes import Colour, Plane, Sheet, bell, ramp, smoothstep
from elements import maple
from solids import Point, box, carve, cover, disc, fade, mirrored, polygon, rod, tint

WOOD: Colour = (0.46, 0.27, 0.14)
IRON: Colour = (0.3, 0.32, 0.38)
GOLD: Colour = (0.95, 0.68, 0.2)
EMBER: Colour = (1, 0.36, 0.06)


def fibres(sheet: Sheet, across: Plane, count: float) -> Plane:
    """Lines of grain or bark, from -1 to 1."""
    wander = sheet.noise(7, 3)
    return 0.6 * np.sin(count * across + 1.5 * wander) + 0.4 * np.sin(2.3 * count * across - wander)


def logs() -> Image.Image:
    sheet = Sheet(208, 96, seed=3)
    cracks = bell(sheet.noise(13, 2), 0.3)
    sheet.coat(smoothstep(0, 0.4, disc(sheet, 0, -0.42, 1.6, 0.25)),
               ramp(cracks, [(0, (0.3, 0.04, 0)), (1, (1, 0.5, 0.1))]))
    for foot, top in (((-0.7, -0.2), (0.2, 0.72)), ((0.8, -0.2), (-0.15, 0.68)),
                      ((-1.45, -0.3), (0.1, 0.32)), ((1.45, -0.3), (-0.05, 0.28)),
                      ((-0.4, -0.48), (0.1, 0.2))):
        _, across = sheet.axes(*foot, np.degrees(np.arctan2(top[1] - foot[1], top[0] - foot[0])))
        depth = rod(sheet, foot, top, 0.2, 0.15)
        heat = bell(sheet.distance(0, 0.4), 0.85)
        carve(sheet, depth, (1 - 0.8 * heat)[..., None] * WOOD, 0.2,
              grain=0.007 * fibres(sheet, across, 50))
        tint(sheet, cover(depth) * heat * (cracks + 0.5 * smoothstep(0.05, 0, depth)), EMBER)
        end = disc(sheet, *foot, 0.16)
        sheet.coat(cover(end), (0.75 + 0.2 * np.sin(110 * end))[..., None] * (0.66, 0.44, 0.24))
    for angle in np.radians([5, 175, 32, 148, 53, 127, 72, 108, 90]):
        x, y = 1.8 * np.cos(angle), -0.36 - 0.38 * np.sin(angle)
        corners = [(x + u, y + 0.62 * v) for u, v in sheet.scatter(7, 0.19, 0.27)]
        carve(sheet, polygon(sheet, corners, 0.06), (0.46, 0.35, 0.3), 0.16,
              grain=0.005 * sheet.noise(18, 2), light=(-0.4 * x, 1.2))
    return sheet.finish()


def torch_handle() -> Image.Image:
    sheet = Sheet(56, 192, seed=1)
    carve(sheet, rod(sheet, (0, -0.92), (0, 0.55), 0.05, 0.095), WOOD, 0.09, light=(-0.7, 0.5),
          grain=0.002 * fibres(sheet, sheet.x, 120))
    for y in np.linspace(-0.55, -0.2, 7):
        carve(sheet, rod(sheet, (-0.058, y), (0.058, y + 0.03), 0.026), (0.3, 0.16, 0.1), 0.026,
              0.1)
    for index, y in enumerate(np.linspace(0.86, 0.52, 5)):
        slant = 0.025 * (-1) ** index
        carve(sheet, rod(sheet, (-0.11, y - slant), (0.11, y + slant), 0.062), (0.4, 0.28, 0.18),
              0.06)
    tint(sheet, smoothstep(0.4, 0.9, sheet.y) * (0.4 + bell(sheet.noise(12, 2), 0.4)), EMBER)
    for side in (-1, 0, 1):
        carve(sheet, rod(sheet, (0.11 * side, 0.42), (0.23 * side, 0.8), 0.026, 0.012), IRON,
              0.025, 0.4)
    for y, half in ((0.44, 0.12), (0.35, 0.09), (-0.9, 0.04)):
        carve(sheet, rod(sheet, (-half, y), (half, y), 0.036), IRON, 0.035, 0.5)
    tint(sheet, 0.25 * smoothstep(-0.3, 0.7, sheet.y), EMBER)
    return sheet.finish()


def anvil() -> Image.Image:
    sheet = Sheet(192, 128, seed=2)
    carve(sheet, box(sheet, -0.72, -0.97, 0.92, -0.42), (0.36, 0.22, 0.12), 0.12,
          grain=0.006 * fibres(sheet, sheet.x, 45))
    carve(sheet, box(sheet, -0.74, -0.78, 0.94, -0.68), IRON, 0.03, 0.3)
    body = [(-1.42, 0.66), (-0.62, 0.68), (-0.6, 0.78), (1.3, 0.78), (1.3, 0.58), (0.75, 0.42),
            (0.48, 0.22), (0.42, 0), (0.52, -0.2), (0.8, -0.3), (0.8, -0.42), (0.3, -0.42),
            (0.1, -0.32), (-0.1, -0.42), (-0.6, -0.42), (-0.6, -0.3), (-0.32, -0.2), (-0.2, 0),
            (-0.28, 0.2), (-0.55, 0.33), (-1, 0.45)]
    carve(sheet, polygon(sheet, body, 0.015), IRON, 0.09, 0.5, 0.0015 * sheet.noise(16))
    carve(sheet, box(sheet, -0.6, 0.66, 1.31, 0.79), (0.5, 0.53, 0.6), 0.03, 0.5)
    tint(sheet, 0.5 * bell(sheet.distance(0.1, 0.85), 0.55), EMBER)
    sheet.coat(cover(rod(sheet, (-0.35, 0.85), (0.65, 0.85), 0.06)),
               ramp(abs(sheet.x - 0.1),
                    [(0, (1, 0.95, 0.6)), (0.3, (1, 0.55, 0.1)), (0.6, (0.8, 0.12, 0))]))
    return sheet.finish()


def hammer() -> Image.Image:
    sheet = Sheet(128, 56)
    carve(sheet, rod(sheet, (-1.6, 0), (2, 0), 0.15, 0.2), (0.6, 0.38, 0.2), 0.18, 0.1)
    head = [(-1.95, -0.88), (-1.15, -0.88), (-1.1, -0.5), (-1.1, 0.45), (-1.4, 0.9), (-1.7, 0.9),
            (-2, 0.45), (-2, -0.5)]
    carve(sheet, polygon(sheet, head, 0.03), (0.45, 0.48, 0.55), 0.16, 0.6)
    return sheet.finish()


def rifle() -> Image.Image:
    sheet = Sheet(320, 104, seed=4)
    grain = (1 + 0.12 * fibres(sheet, sheet.y, 50))[..., None] * (0.6, 0.32, 0.15)
    parts: list[tuple[Plane, Colour | Plane]] = [
        (box(sheet, 0.5, 0.4, 2.8, 0.52), IRON),
        (polygon(sheet, [(0.6, 0.58), (0.6, 0.7), (1.95, 0.7), (2.12, 0.5), (1.95, 0.5),
                         (1.9, 0.58)]), IRON),
        (polygon(sheet, [(2.45, 0.38), (2.65, 0.38), (2.62, 0.85), (2.55, 0.85)]), IRON),
        (box(sheet, 2.75, 0.36, 3.02, 0.56), IRON),
        (polygon(sheet, [(-2.98, 0.32), (-2.2, 0.4), (-2, 0.33), (-1.4, 0.48), (-1.4, 0.18),
                         (-2.95, -0.36)], 0.03), grain),
        (polygon(sheet, [(-1.2, 0.15), (-0.88, 0.15), (-1.15, -0.58), (-1.45, -0.5)], 0.04), grain),
        (0.025 - np.abs(disc(sheet, -0.68, 0.06, 0.28, 0.8)), IRON),
        (rod(sheet, (-0.76, 0.15), (-0.7, -0.05), 0.03), IRON),
        (polygon(sheet, [(-0.32, 0.2), (0.18, 0.2), (0.3, -0.22), (0.62, -0.62), (0.22, -0.92),
                         (-0.16, -0.42)]), (0.22, 0.23, 0.27)),
        *((rod(sheet, (x, 0.05), (x + 0.12, -0.35), 0.02), IRON) for x in (-0.16, -0.04, 0.08)),
        (polygon(sheet, [(-1.45, 0.14), (0.55, 0.17), (0.55, 0.74), (0.2, 0.74), (0.15, 0.68),
                         (-1.25, 0.68), (-1.45, 0.5)]), IRON),
        (box(sheet, -1.2, 0.46, 0.2, 0.68), (0.36, 0.39, 0.46)),
        (box(sheet, -0.5, 0.48, 0.05, 0.6), (0.08, 0.08, 0.1)),
        *((disc(sheet, x, 0.28, 0.035), (0.6, 0.62, 0.7)) for x in (-1.2, -0.7, 0.35)),
        (polygon(sheet, [(0.58, 0.2), (1.55, 0.3), (1.55, 0.5), (0.58, 0.5)], 0.03), grain),
        (rod(sheet, (0.72, 0.66), (1.42, 0.66), 0.095), grain),
    ]
    for depth, colour in parts:
        carve(sheet, depth, colour, 0.07, 0.3)
    return sheet.finish()


def cartridge() -> Image.Image:
    sheet = Sheet(32, 12)
    case = mirrored([(2.3, 0.42), (1.4, 0.42), (1, 0.7), (-2.3, 0.75)])
    carve(sheet, polygon(sheet, case), GOLD, 0.7, 0.7)
    return sheet.finish()


def ship() -> Image.Image:
    sheet = Sheet(144, 120)
    sheet.y = np.abs(sheet.y)
    hull, trim = (0.74, 0.79, 0.88), (0.92, 0.26, 0.16)
    carve(sheet, rod(sheet, (-0.5, 0.86), (0.3, 0.86), 0.05, 0.015), IRON, 0.04, 0.5)
    carve(sheet, polygon(sheet, [(0.5, 0.1), (-0.05, 0.42), (-0.3, 0.9), (-0.72, 0.92),
                                 (-0.55, 0.1)]), hull, 0.05, 0.3)
    carve(sheet, polygon(sheet, [(-0.22, 0.66), (-0.3, 0.8), (-0.66, 0.82), (-0.63, 0.66)]), trim,
          0.015)
    carve(sheet, box(sheet, -1.05, 0.19, -0.7, 0.43), IRON, 0.1, 0.4)
    carve(sheet, rod(sheet, (-0.75, 0.31), (-0.1, 0.31), 0.15, 0.1), (0.5, 0.55, 0.66), 0.14, 0.5)
    carve(sheet, polygon(sheet, mirrored([(1.14, 0), (0.7, 0.13), (0.1, 0.22), (-0.6, 0.19),
                                          (-0.88, 0.06)]), 0.01), hull, 0.18, 0.3)
    carve(sheet, polygon(sheet, mirrored([(-0.1, 0), (-0.3, 0.06), (-0.8, 0.04)])), trim, 0.04)
    carve(sheet, rod(sheet, (0.18, 0), (0.6, 0), 0.11, 0.055), (0.08, 0.45, 0.75), 0.1, 0.9)
    tint(sheet, bell(sheet.distance(-1.08, 0.31), 0.16), (0.3, 0.8, 1))
    return sheet.finish()


def skyrocket() -> Image.Image:
    sheet = Sheet(72, 24)
    carve(sheet, rod(sheet, (-2.8, -0.3), (0.5, -0.3), 0.09), (0.8, 0.6, 0.35), 0.09)
    stripes = ramp(np.sin(7 * (sheet.x + sheet.y)), [(-0.1, (0.95, 0.15, 0.15)), (0.1, (1, 1, 1))])
    carve(sheet, box(sheet, -0.4, -0.48, 1.8, 0.48), stripes, 0.45)
    carve(sheet, polygon(sheet, mirrored([(2.85, 0), (1.7, 0.75)])), GOLD, 0.4, 0.4)
    return sheet.finish()


def wand() -> Image.Image:
    sheet = Sheet(160, 48)
    carve(sheet, rod(sheet, (-3.1, 0), (2.2, 0), 0.15, 0.08), (0.5, 0.3, 0.75), 0.14, 0.5)
    for x in (-3.1, -1.7, -1.45, 1.5):
        carve(sheet, disc(sheet, x, 0, 0.18), GOLD, 0.18, 0.7)
    star = [(2.35 + (0.88 - 0.48 * (i % 2)) * np.cos(i * np.pi / 5),
             (0.88 - 0.48 * (i % 2)) * np.sin(i * np.pi / 5)) for i in range(10)]
    carve(sheet, polygon(sheet, star, 0.03), (1.1, 0.9, 0.35), 0.4, 0.6)
    return sheet.finish()


def chest() -> Image.Image:
    sheet = Sheet(144, 128, seed=5)
    grain = (1 + 0.14 * fibres(sheet, sheet.y, 70))[..., None] * WOOD
    lid = polygon(sheet,
                  [(-0.86, 0), (0.86, 0), (0.96, 0.7), (0.75, 0.9), (-0.75, 0.9), (-0.96, 0.7)])
    carve(sheet, lid, GOLD, 0.04, 0.4)
    carve(sheet, lid - 0.09, 0.7 * grain, 0.02)
    tint(sheet, 0.7 * bell(sheet.distance(0, 0), 0.65), (1, 0.6, 0.1))
    for x in sheet.random.uniform(-0.8, 0.8, 90):
        y = -0.1 + sheet.random.uniform(0, 0.36) * (1 - x * x)
        carve(sheet, disc(sheet, x, y, 0.1, 0.6), (1.2, 0.95, 0.3), 0.04, 0.7)
    for y in (-0.94, -0.67, -0.4):
        carve(sheet, box(sheet, -0.95, y, 0.95, y + 0.27), grain, 0.025)
    for left, bottom, right, top in ((-1, -0.96, 1, -0.85), (-1, -0.96, -0.85, -0.1),
                                     (0.85, -0.96, 1, -0.1),
                                     (-1.02, -0.22, 1.02, -0.08), (-0.16, -0.55, 0.16, -0.14)):
        carve(sheet, box(sheet, left, bottom, right, top), GOLD, 0.04, 0.5)
    sheet.coat(cover(np.maximum(disc(sheet, 0, -0.3, 0.055),
                                box(sheet, -0.025, -0.46, 0.025, -0.3))),
               (0.08, 0.04, 0.02))
    return sheet.finish()


def mountain() -> Image.Image:
    sheet = Sheet(320, 112, seed=7)
    rough = sheet.noise(22, 3)
    slope = 0.92 - 1.95 * (1 - np.exp(-np.maximum(np.abs(sheet.x) - 0.3, 0) / 1.05))
    depth = slope - 0.07 * bell(sheet.x, 0.22) - sheet.y + 0.012 * rough
    downhill = sheet.x / (0.45 + 0.55 * (1 - sheet.y) ** 1.5) + 0.025 * sheet.noise(12, 3)
    ridges = np.abs(np.sin(5 * downhill)) + 0.5 * np.abs(np.sin(12 * downhill + 1))
    carve(sheet, depth, (0.2, 0.15, 0.17), 0.06, grain=0.05 * ridges * (1.1 - sheet.y) + 0.005
          * rough,
          light=(-0.8, 0.6))
    tint(sheet, 0.45 * bell(sheet.distance(0, 0.9), 0.7) + bell(depth, 0.05) * bell(sheet.x, 0.35),
         EMBER)
    for course, end in ((-0.63, -0.2), (-0.05, -0.8), (0.3, 0.2), (0.63, -0.55)):
        flow = smoothstep(end, end + 0.9, sheet.y)
        tint(sheet, flow
             * (2.2 * bell(downhill - course, 0.025) + 0.35 * bell(downhill - course, 0.12)), EMBER)
    fade(sheet, smoothstep(-0.99, -0.75, sheet.y))
    return sheet.finish()


def bough() -> Image.Image:
    sheet = Sheet(288, 112, seed=12)
    tips: list[Point] = []

    def grow(start: Point, heading: float, length: float, radius: float, levels: int) -> None:
        end = (start[0] + length * np.cos(heading),
               np.clip(start[1] + length * np.sin(heading), -0.7, 0.7))
        carve(sheet, rod(sheet, start, end, radius, 0.7 * radius), (0.36, 0.23, 0.15), radius)
        tips.extend([end] * (levels < 4))
        if levels > 0:
            turn = (-1) ** levels * sheet.random.uniform(0.6, 0.9)
            grow(end, 0.6 * heading - 0.2 * turn, 0.86 * length, 0.7 * radius, levels - 1)
            grow(end, heading + turn, 0.6 * length, 0.45 * radius, max(levels - 2, 0))

    grow((-2.6, 0.3), -0.15, 1.1, 0.15, 5)
    x, y = sheet.x, sheet.y
    colours: list[Colour] = [(0.9, 0.25, 0.1), (1, 0.55, 0.12), (1, 0.75, 0.2), (0.7, 0.16, 0.1)]
    for index, (u, v) in enumerate(tips * 2):
        sheet.x, sheet.y = x, y
        sheet.x, sheet.y = sheet.axes(u, v, sheet.random.uniform(-170, 60))
        sheet.x = sheet.x - 0.13
        maple(sheet, 0.18, colours[sheet.random.randint(4) if index else 0])
    sheet.x, sheet.y = x, y
    fade(sheet, smoothstep(-2.57, -2.2, x))
    return sheet.finish()


def grass() -> Image.Image:
    """One tuft. A row of them makes a meadow."""
    sheet = Sheet(96, 96, seed=3)
    for shade in np.linspace(0.35, 1, 26):
        foot, lean = sheet.random.uniform(-0.45, 0.45), sheet.random.uniform(-0.45, 0.45)
        up = (sheet.y + 1) / sheet.random.uniform(0.9, 1.95)
        blade = 0.04 * (1 - up**2) - np.abs(sheet.x - foot - lean * up**2)
        sheet.coat(cover(blade), np.dstack([shade * np.clip(0.25 + up, 0, 1)] * 3))
    fade(sheet, smoothstep(-1, -0.7, sheet.y))
    return sheet.finish()


def crescent() -> Image.Image:
    sheet = Sheet(64, 64)
    sheet.coat(0.16 * smoothstep(0.98, 0.3, sheet.distance()))
    sheet.coat(cover(np.minimum(disc(sheet, 0, 0, 0.55), -disc(sheet, -0.22, 0.13, 0.5))))
    return sheet.finish()


def skyline() -> Image.Image:
    sheet = Sheet(384, 64, seed=9)
    windows = (sheet.x * 8 % 1 < 0.5) & (sheet.y * 16 / 3 % 1 < 0.5)
    lamps = sheet.random.rand(12, 97)[((sheet.y + 1.125) * 16 / 3).astype(int),
                                      (sheet.x * 8 + 48).astype(int)]
    for colour, tallest, lit in (((0.1, 0.12, 0.21), 0.9, 0.06), ((0.055, 0.065, 0.12), 0.35, 0.3)):
        left = -6.0
        while left < 6:
            right = left + sheet.random.randint(3, 7) / 8
            block = box(sheet, left - 0.06, -2, right, sheet.random.uniform(-0.4, tallest))
            sheet.coat(cover(block), colour)
            sheet.coat(0.75 * (block > 0.055) * windows * (lamps < lit), (1, 0.78, 0.4))
            left = right + 0.125
    fade(sheet, smoothstep(6, 5.2, np.abs(sheet.x)) * smoothstep(-1, -0.7, sheet.y))
    return sheet.finish()


PROPS = (logs, torch_handle, anvil, hammer, rifle, cartridge, ship, skyrocket, wand, chest,
         mountain,
         bough, grass, crescent, skyline)
