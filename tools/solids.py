"""Hard-edged things for a Sheet. A shape is its depth: the distance inwards from its outline."""

from collections.abc import Sequence

import numpy as np

from brushes import SUPERSAMPLING, Colour, Plane, Sheet, smoothstep

Point = tuple[float, float]


def disc(sheet: Sheet, x: float, y: float, radius: float, squash: float = 1) -> Plane:
    return radius - np.hypot(sheet.x - x, (sheet.y - y) / squash)


def rod(sheet: Sheet, start: Point, end: Point, radius: float, tip: float | None = None) -> Plane:
    """A line with round ends, whose radius goes over into `tip`."""
    x, y = sheet.x - start[0], sheet.y - start[1]
    run, rise = end[0] - start[0], end[1] - start[1]
    along = np.clip((x * run + y * rise) / (run * run + rise * rise), 0, 1)
    taper = 0 if tip is None else (tip - radius) * along
    return radius + taper - np.hypot(x - along * run, y - along * rise)


def polygon(sheet: Sheet, corners: Sequence[Point], rounding: float = 0) -> Plane:
    distance = np.full(sheet.x.shape, np.inf)
    inside = np.zeros(sheet.x.shape, bool)
    for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]]):
        distance = np.minimum(distance, -rod(sheet, (x0, y0), (x1, y1), 0))
        if y0 != y1:
            crossing = x0 + (sheet.y - y0) * (x1 - x0) / (y1 - y0)
            inside ^= ((y0 > sheet.y) != (y1 > sheet.y)) & (sheet.x < crossing)
    return np.where(inside, distance, -distance) + rounding


def box(sheet: Sheet, left: float, bottom: float, right: float, top: float) -> Plane:
    return np.minimum(np.minimum(sheet.x - left, right - sheet.x),
                      np.minimum(sheet.y - bottom, top - sheet.y))


def mirrored(half: Sequence[Point]) -> list[Point]:
    """The upper half of an outline, completed below the x axis."""
    return [*half, *((x, -y) for x, y in reversed(half) if y != 0)]


def cover(depth: Plane) -> Plane:
    return (depth > 0).astype(np.float64)


def carve(sheet: Sheet, depth: Plane, colour: Colour | Plane, bevel: float, gloss: float = 0,
          grain: Plane | float = 0, light: Point = (-0.35, 0.75)) -> None:
    """Paints a lit shape whose edge is rounded over `bevel`, with a shadow on what lies below."""
    texel = 2 / sheet.height
    rise = np.clip(depth / bevel, 0, 1)
    down, right = np.gradient(bevel * np.sqrt(rise * (2 - rise)) + grain, texel / SUPERSAMPLING)
    normal = np.dstack([-right, down, np.ones(depth.shape)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    lamp = np.array([*light, 0.55])
    facing = np.clip(normal @ (lamp / np.linalg.norm(lamp)), 0, 1)
    lit = (0.3 + 0.95 * facing)[..., None] * np.asarray(colour) + (gloss * facing**14)[..., None]
    sheet.paint *= 1 - 0.55 * smoothstep(-2.5 * texel, 0, depth)[..., None]
    sheet.coat(cover(depth), np.minimum(lit, 1))


def tint(sheet: Sheet, amount: Plane, colour: Colour) -> None:
    """Adds light to what is painted, and none beside it."""
    lit = sheet.paint + (amount * sheet.cover)[..., None] * np.asarray(colour)
    sheet.paint = np.minimum(lit, sheet.cover[..., None])


def fade(sheet: Sheet, share: Plane) -> None:
    sheet.paint *= share[..., None]
    sheet.cover *= share
