"""What sprites are painted with: a supersampled sheet, glows, noise and colour ramps."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Plane = NDArray[np.float64]
Colour = tuple[float, float, float]

WHITE: Colour = (1, 1, 1)
SUPERSAMPLING = 4


def smoothstep(low: float, high: float, value: Plane) -> Plane:
    """0 at `low` and 1 at `high`, which may be the smaller."""
    t = np.clip((value - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def bell(distance: Plane, width: float | Plane) -> Plane:
    return np.exp(-((distance / width) ** 2))


def ramp(value: Plane, stops: Sequence[tuple[float, Colour]]) -> Plane:
    places = [place for place, _ in stops]
    channels = zip(*(colour for _, colour in stops))
    return np.dstack([np.interp(value, places, channel) for channel in channels])


def to_image(colour: Plane, alpha: Plane) -> Image.Image:
    """Clear texels are white, whatever was painted there."""
    rgba = np.rint(np.clip(np.dstack([colour, alpha]), 0, 1) * 255).astype(np.uint8)
    rgba[rgba[..., 3] == 0, :3] = 255
    return Image.fromarray(rgba)


class Sheet:
    """Premultiplied paint. y runs up from -1 to 1; x has the same scale."""

    def __init__(self, width: int, height: int, seed: int = 0) -> None:
        self.width, self.height = width, height
        rows, columns = np.mgrid[: height * SUPERSAMPLING, : width * SUPERSAMPLING] + 0.5
        self.x: Plane = (2 * columns / SUPERSAMPLING - width) / height
        self.y: Plane = 1 - 2 * rows / SUPERSAMPLING / height
        self.paint: Plane = np.zeros((*self.x.shape, 3))
        self.cover: Plane = np.zeros(self.x.shape)
        # The legacy generator is the one whose sequence NumPy promises to keep.
        self.random = np.random.RandomState(seed)

    def distance(self, x: float = 0, y: float = 0) -> Plane:
        return np.hypot(self.x - x, self.y - y)

    def axes(self, x: float, y: float, degrees: float) -> tuple[Plane, Plane]:
        """Coordinates from (x, y), along and across a heading."""
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return (self.x - x) * cos + (self.y - y) * sin, (self.y - y) * cos - (self.x - x) * sin

    def scatter(self, count: int, inner: float, outer: float) -> list[tuple[float, float]]:
        """Points in a ring, spread round it."""
        angles = 2 * np.pi * (np.arange(count) + self.random.uniform(0, 0.8, count)) / count
        radii = self.random.uniform(inner, outer, count)
        return list(zip(radii * np.cos(angles), radii * np.sin(angles)))

    def noise(self, cells: int, octaves: int = 4, billow: bool = False) -> Plane:
        """Fractal noise of mean 0 and deviation 1. Billows have round tops and sharp creases."""
        total = np.zeros(self.x.shape)
        for octave in range(octaves):
            side = cells << octave
            lattice = Image.fromarray(self.random.randn(side, side).astype(np.float32))
            layer = np.asarray(lattice.resize(self.x.shape[::-1], Image.Resampling.BICUBIC))
            total += (np.abs(layer) if billow else layer) * 0.52**octave
        return (total - total.mean()) / total.std()

    def shine(self, amount: Plane, colour: Colour | Plane = WHITE) -> None:
        """Adds light."""
        self.paint = np.minimum(self.paint + amount[..., None] * np.asarray(colour), 1)
        self.cover = np.maximum(self.cover, self.paint.max(axis=2))

    def coat(self, alpha: Plane, colour: Colour | Plane = WHITE) -> None:
        """Lays paint over what is there."""
        self.paint += alpha[..., None] * (np.asarray(colour) - self.paint)
        self.cover += alpha * (1 - self.cover)

    def glint(self, x: float, y: float, reach: float, thickness: float, colour: Colour) -> None:
        """A four-point star."""
        for heading in (0, 90):
            along, across = self.axes(x, y, heading)
            taper = np.clip(1 - np.abs(along) / reach, 0, 1)
            self.shine(taper**1.5 * bell(across, thickness * (0.35 + taper**2)), colour)

    def finish(self) -> Image.Image:
        """Straight alpha, with a clear border so that no filter shows the quad's edge."""
        blocks = (self.height, SUPERSAMPLING, self.width, SUPERSAMPLING, 4)
        texels = np.dstack([self.paint, self.cover]).reshape(blocks).mean(axis=(1, 3))
        cover = texels[..., 3]
        alpha = np.pad(cover[1:-1, 1:-1], 1)
        return to_image(texels[..., :3] / np.maximum(cover, 1e-9)[..., None], alpha)


def billows(sheet: Sheet, centre: float = 0) -> tuple[Plane, Plane]:
    """A heap of round lobes: its height, and how much light from above each point catches."""
    warp_x, warp_y = 0.022 * sheet.noise(9, 3), 0.022 * sheet.noise(9, 3)
    lobes = [(0.0, 0.0, 0.56)]
    lobes += [(x, y, sheet.random.uniform(0.24, 0.36)) for x, y in sheet.scatter(7, 0.34, 0.52)]
    lobes += [(x, y, sheet.random.uniform(0.13, 0.2)) for x, y in sheet.scatter(11, 0.55, 0.72)]
    height = np.zeros(sheet.x.shape)
    for x, y, radius in lobes:
        distance = np.hypot(sheet.x + warp_x - centre - x, sheet.y + warp_y - y)
        height += (radius * np.maximum(0, 1 - (distance / radius) ** 2)) ** 3
    height = np.cbrt(height) / 0.56
    height *= 1 + 0.1 * sheet.noise(6, billow=True)
    shift = height.shape[0] // 24
    return height, height - np.roll(height, (shift, shift // 2), axis=(0, 1))
