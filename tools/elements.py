"""The gallery's particles: flames, smoke, light and small things, many of them flipbooks."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from brushes import Colour, Plane, Sheet, bell, billows, ramp, smoothstep
from solids import Point, box, carve, cover, disc, fade, mirrored, polygon, rod, tint


def flipbook(frames: Sequence[Sheet], columns: int) -> Image.Image:
    width, height = frames[0].width, frames[0].height
    book = Image.new("RGBA", (columns * width, len(frames) // columns * height))
    for index, frame in enumerate(frames):
        book.paste(frame.finish(), (index % columns * width, index // columns * height))
    return book


def flame_licks() -> Image.Image:
    """A tongue of flame that writhes, tears and burns out."""
    frames = []
    for age in np.linspace(0, 1, 16):
        sheet = Sheet(48, 72, seed=21)
        tall = Sheet(48, 144, seed=21)
        rows = sheet.x.shape[0]
        first = int(age * rows * 0.55)
        sway, holes = (tall.noise(cells, 3)[first:first + rows] for cells in (5, 7))
        up = np.clip((sheet.y + 0.9) / 1.8, 0, 1)
        x = sheet.x + (0.03 + 0.1 * up) * sway + 0.09 * up * np.sin(7 * up - 6 * age)
        width = 1.22 * np.sqrt(up) * (1 - up) ** 1.15
        heat = (width - np.abs(x)) / 0.45 + 0.15 * (0.5 + age) * holes - 0.62 * age**1.5
        edges = smoothstep(0, 0.3, up) * smoothstep(1, 0.9, up) * smoothstep(0.62, 0.52,
                                                                             abs(sheet.x))
        sheet.coat(edges * (0.62 * smoothstep(0, 0.16, heat) + 0.38 * smoothstep(0.1, 0.8, heat)))
        frames.append(sheet)
    return flipbook(frames, 4)


def burning_cloud() -> Image.Image:
    """A ball of fire that cools to soot, from its lobes inwards to its creases."""
    fire: list[tuple[float, Colour]] = [
        (0, (0, 0, 0)), (0.2, (0.45, 0.04, 0)), (0.42, (0.9, 0.25, 0.02)),
        (0.68, (1, 0.62, 0.1)), (1, (1, 0.93, 0.6))]
    frames = []
    for age in np.linspace(0, 1, 16):
        sheet = Sheet(72, 72, seed=5)
        height, light = billows(sheet)
        veins = sheet.noise(5, billow=True)
        heat = 0.55 + 0.42 * height + 0.7 * light * (1 - 3 * age) - 0.085 * veins - 1.2 * age
        soot = np.clip(0.22 + 0.6 * light, 0.08, 0.5)[..., None] * np.array([1, 0.93, 0.9])
        sheet.coat(smoothstep(0, 0.35 + 0.4 * age, height), np.maximum(ramp(heat, fire), soot))
        frames.append(sheet)
    return flipbook(frames, 4)


def mist() -> Image.Image:
    frames = [Sheet(56, 56, seed) for seed in range(4)]
    for sheet in frames:
        sheet.coat(smoothstep(0.95, 0.05, sheet.distance()) * smoothstep(-2, 1.8, sheet.noise(4)))
    return flipbook(frames, 2)


def glow() -> Image.Image:
    sheet = Sheet(48, 48)
    sheet.coat(smoothstep(0.97, 0, sheet.distance()) / (1 + (sheet.distance() / 0.3) ** 2))
    return sheet.finish()


def glint() -> Image.Image:
    sheet = Sheet(49, 49)
    sheet.shine(0.3 * bell(sheet.distance(), 0.34) + bell(sheet.distance(), 0.13))
    sheet.glint(0, 0, 0.98, 0.055, (1, 1, 1))
    return sheet.finish()


def flare() -> Image.Image:
    sheet = Sheet(96, 96, seed=8)
    for x, y in sheet.scatter(22, 0.5, 0.98):
        sheet.shine(0.75 * smoothstep(-0.02, 0.04, rod(sheet, (0, 0), (x, y), 0.04, -0.015)))
    fade(sheet, smoothstep(1.2, 0.1, sheet.distance()))
    sheet.shine(1.2 * bell(sheet.distance(), 0.2) + 0.3 * smoothstep(0.95, 0, sheet.distance()))
    return sheet.finish()


def shock_ring() -> Image.Image:
    sheet = Sheet(128, 128, seed=3)
    inside = 0.92 - sheet.distance()
    wake = np.exp(-np.abs(inside) / 0.09) * (0.5 + 0.1 * sheet.noise(12)) * smoothstep(-0.03, 0,
                                                                                       inside)
    sheet.coat(np.clip(wake + 0.7 * bell(inside, 0.018), 0, 1))
    return sheet.finish()


def ripple() -> Image.Image:
    sheet = Sheet(64, 64)
    sheet.coat(bell(sheet.distance() - 0.86, 0.06) + 0.45 * bell(sheet.distance() - 0.56, 0.05))
    return sheet.finish()


def strand() -> Image.Image:
    """For ribbons and stretched particles: a bright line in a haze, with a round head."""
    sheet = Sheet(64, 16)
    across = np.hypot(np.maximum(np.abs(sheet.x) - 3.1, 0), sheet.y)
    sheet.coat(np.minimum(bell(across, 0.26) + 0.3 * smoothstep(0.95, 0, across), 1))
    return sheet.finish()


def rubble() -> Image.Image:
    frames = [Sheet(32, 32, seed) for seed in range(4)]
    for sheet in frames:
        carve(sheet, polygon(sheet, sheet.scatter(6, 0.55, 0.9)), (0.8, 0.8, 0.8), 0.45,
              grain=0.02 * sheet.noise(4))
    return flipbook(frames, 2)


def maple(sheet: Sheet, size: float = 1, colour: Colour = (1, 1, 1)) -> None:
    half = [(0.9, 0), (0.55, 0.14), (0.6, 0.3), (0.15, 0.2), (0.42, 0.72), (0.17, 0.62),
            (0.05, 0.76), (-0.14, 0.36), (-0.42, 0.58), (-0.4, 0.25), (-0.5, 0.04), (-0.42, 0)]
    blade = polygon(sheet, [(size * x, size * y) for x, y in mirrored(half)], 0.02 * size)
    shade = 0.86 + 0.1 * np.sign(sheet.y) + 0.04 * sheet.noise(5, 2)
    sheet.coat(cover(blade), np.minimum(shade, 1)[..., None] * colour)
    for x, y in ((0.7, 0), (0.3, 0.58), (0.3, -0.58), (-0.38, 0.4), (-0.38, -0.4), (-0.88, 0.08)):
        vein = rod(sheet, (-0.36 * size, 0), (x * size, y * size), 0.028 * size, 0.014 * size)
        sheet.coat(cover(vein), 0.55 * np.array(colour))


def leaf() -> Image.Image:
    """A maple leaf that rocks about its midrib."""
    frames = []
    for phase in np.linspace(0, 2 * np.pi, 12, endpoint=False):
        sheet = Sheet(44, 44)
        tilt = 1.15 * np.sin(phase)
        sheet.y = (sheet.y - 0.22 * np.sin(tilt) * (sheet.x**2 - 0.3)) / np.cos(tilt)
        maple(sheet)
        sheet.paint *= 0.86 + 0.14 * np.sin(tilt)
        frames.append(sheet)
    return flipbook(frames, 4)


def coin() -> Image.Image:
    frames = []
    for turn in np.linspace(0, np.pi, 8, endpoint=False) + 0.12:
        sheet = Sheet(36, 36)
        x, width = sheet.x, max(abs(np.cos(turn)), 0.08)
        side = 0.1 * np.sin(turn) * np.sign(np.cos(turn))
        for shift in np.linspace(-side, side, 7):
            sheet.x = (x - shift) / width
            sheet.coat(cover(disc(sheet, 0, 0, 0.86)), (0.72, 0.42, 0.06))
        carve(sheet, disc(sheet, 0, 0, 0.86), (1, 0.8, 0.22), 0.14, 0.6)
        sheet.coat(cover(disc(sheet, 0, 0, 0.62)), (0.82, 0.52, 0.08))
        star = [((0.5 - 0.28 * (i % 2)) * np.sin(i * np.pi / 5),
                 (0.5 - 0.28 * (i % 2)) * np.cos(i * np.pi / 5)) for i in range(10)]
        carve(sheet, polygon(sheet, star), (1.1, 0.92, 0.35), 0.1, 0.5)
        tint(sheet, 0.4 * bell(sheet.x + sheet.y + 2.5 * np.cos(turn) - 1.2, 0.4), (1, 1, 0.8))
        frames.append(sheet)
    return flipbook(frames, 4)


def bubble() -> Image.Image:
    sheet = Sheet(64, 64)
    radius = sheet.distance() / 0.92
    angle = np.arctan2(sheet.y, sheet.x)
    film = np.dstack([0.72 + 0.28 * np.sin(2 * angle + 3 * radius + shift) for shift in (0, 2, 4)])
    sheet.coat((0.04 + 0.8 * np.minimum(radius, 1) ** 7) * (radius < 1), film)
    sheet.shine(1.2 * bell(radius - 0.72, 0.08) * bell(angle - 2.2, 0.32))
    sheet.shine(0.45 * bell(radius - 0.78, 0.05) * bell(angle + 0.9, 0.45))
    return sheet.finish()


def fork(sheet: Sheet, start: Point, end: Point, width: float, levels: int) -> Plane:
    """The depth of a jagged line, and of the thinner ones that leave it."""
    steps = 6 + 10 * levels
    walk = np.cumsum(sheet.random.normal(0, 0.034, steps))
    xs = np.linspace(start[0], end[0], steps) + walk - np.linspace(walk[0], walk[-1], steps)
    points = list(zip(xs, np.linspace(start[1], end[1], steps)))
    depth = np.maximum.reduce([rod(sheet, a, b, width) for a, b in zip(points, points[1:])])
    for branch in range(2 * levels):
        x, y = points[sheet.random.randint(2, steps * 2 // 3)]
        tip = (np.clip(x + (-1) ** branch * 0.14 * levels, -0.38, 0.38), y - 0.26 * levels)
        depth = np.maximum(depth, fork(sheet, (x, y), tip, width - 0.008, levels - 1))
    return depth


def bolts() -> Image.Image:
    frames = [Sheet(88, 176, seed) for seed in (1, 4, 9)]
    for sheet in frames:
        depth = fork(sheet, (0, 0.94), (0, -0.95), 0.014, 2)
        sheet.coat(np.minimum(smoothstep(-0.008, 0.008, depth) + 0.3 * np.exp(depth / 0.03), 1))
        fade(sheet, smoothstep(0.5, 0.42, np.abs(sheet.x))
             * smoothstep(0.99, 0.94, np.abs(sheet.y)))
    return flipbook(frames, 3)


def gun_flames() -> Image.Image:
    frames = [Sheet(96, 56, seed) for seed in range(4)]
    fire: list[tuple[float, Colour]] = [
        (0, (1, 0.25, 0.02)), (0.4, (1, 0.62, 0.14)), (0.9, (1, 0.98, 0.85))]
    for sheet in frames:
        heat = np.full(sheet.x.shape, -1.0)
        for degrees, reach, width in ((0, 3.1, 0.4), (24, 1.7, 0.13), (-24, 1.7, 0.13),
                                      (66, 0.95, 0.14), (-66, 0.95, 0.14)):
            along, across = sheet.axes(-1.55, 0, degrees + sheet.random.uniform(-1, 1)
                                       * degrees / 6)
            way = np.clip(along / reach / sheet.random.uniform(0.8, 1), 0, 1)
            petal = 3 * width * way**0.7 * (1 - way) - np.abs(across) - (way % 1 == 0)
            heat = np.maximum(heat, petal / (0.12 + 0.5 * width))
        heat += 0.16 * sheet.noise(9)
        sheet.coat(smoothstep(-0.1, 0.35, heat) * smoothstep(0.97, 0.85, abs(sheet.y)),
                   ramp(heat, fire))
    return flipbook(frames, 2)


def rune_circle() -> Image.Image:
    sheet = Sheet(192, 192, seed=2)
    radius = sheet.distance()
    strokes = [width - np.abs(radius - at) for at,
               width in ((0.95, 0.009), (0.91, 0.003), (0.72, 0.006))]
    for angle in np.linspace(0, 2 * np.pi, 26, endpoint=False):
        grid = [(r * np.cos(angle + side), r * np.sin(angle + side))
                for side in (-0.05, 0, 0.05) for r in (0.765, 0.815, 0.865)]
        stem = 3 * sheet.random.randint(2)
        twigs = [(stem + sheet.random.randint(3), 6 + sheet.random.randint(3)) for _ in range(2)]
        strokes += [rod(sheet, grid[a], grid[b], 0.006) for a, b in [(stem, stem + 2), *twigs]]
    depth = np.maximum.reduce(strokes)
    sheet.coat(np.maximum(cover(depth), 0.3 * smoothstep(-0.035, 0.01, depth)))
    return sheet.finish()


def whirl() -> Image.Image:
    sheet = Sheet(128, 128, seed=6)
    radius, angle = sheet.distance(), np.arctan2(sheet.y, sheet.x)
    wound = angle + 2.1 * np.log(radius + 0.03) + 0.04 * sheet.noise(7)
    arms = 0.55 * np.cos(3 * wound) + 0.3 * np.cos(7 * wound + 1) + 0.2 * np.cos(13 * wound)
    sheet.coat(smoothstep(-0.5, 1.1, arms) * smoothstep(0.98, 0.75, radius)
               * smoothstep(0, 0.6, radius))
    return sheet.finish()


def plus_sign() -> Image.Image:
    sheet = Sheet(40, 40)
    depth = np.maximum(box(sheet, -0.6, -0.2, 0.6, 0.2), box(sheet, -0.2, -0.6, 0.2, 0.6))
    sheet.coat(np.maximum(cover(depth), 0.4 * smoothstep(0.98, 0.2, sheet.distance())))
    return sheet.finish()


def firefly() -> Image.Image:
    frames = []
    for spread in (35, 70):
        sheet = Sheet(40, 40)
        sheet.shine(0.5 * bell(sheet.distance(-0.3, 0), 0.34), (0.7, 1, 0.15))
        carve(sheet, rod(sheet, (0, 0), (0.42, 0), 0.13, 0.1), (0.5, 0.33, 0.18), 0.12)
        for side in (-1, 1):
            along, across = sheet.axes(0.25, 0, 180 + side * spread)
            sheet.coat(0.42 * (np.hypot((along - 0.38) / 0.36, across / 0.13) < 1), (0.85, 1, 0.8))
            sheet.coat(cover(rod(sheet, (0.5, 0), (0.75, side * 0.18), 0.018)), (0.6, 0.6, 0.35))
        sheet.shine(1.8 * bell(np.hypot((sheet.x + 0.27) * 0.7, sheet.y), 0.15), (0.95, 1, 0.45))
        frames.append(sheet)
    return flipbook(frames, 2)


def fish() -> Image.Image:
    frames = []
    for beat in (0, 1, 0, -1):
        sheet = Sheet(56, 36)
        sheet.y = sheet.y + 0.1 * beat * np.minimum(sheet.x, 0) ** 2
        fins = np.maximum(polygon(sheet, mirrored([(-0.5, 0), (-1.35, 0.55), (-1.15, 0)]), 0.03),
                          polygon(sheet, [(0.6, 0.4), (-0.25, 0.82), (-0.4, -0.7), (0.3, -0.4)]))
        carve(sheet, fins, (0.8, 0.62, 0.5), 0.08)
        stripes = 0.72 + 0.28 * np.tanh(6 * np.cos(7 * sheet.x + 2 * sheet.y**2))
        carve(sheet, 0.55 * disc(sheet, 0.28, 0, 1.08, 0.5), np.dstack([stripes] * 3), 0.5, 0.2)
        sheet.coat(cover(disc(sheet, 0.95, 0.1, 0.1)), (0.02, 0.02, 0.05))
        frames.append(sheet)
    return flipbook(frames, 2)


ELEMENTS = (flame_licks, burning_cloud, mist, glow, glint, flare, shock_ring, ripple, strand,
            rubble, leaf, coin, bubble, bolts, gun_flames, rune_circle, whirl, plus_sign, firefly,
            fish)
