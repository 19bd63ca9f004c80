#!/usr/bin/python3
"""Measures the field's error against exact solutions, and draws the plot of docs/accuracy.md.

Needs NumPy, Pillow and the built program. Prints the table of that page.
"""

import json
import math
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from contact_sheet import ROOT, program_from_arguments

SIDE, DIFFUSION, START_VARIANCE, TIME = 16.0, 0.1, 0.5, 2.0
CELLS = (32, 64, 128, 256, 512)
LEFT, RIGHT, TOP, BOTTOM = 80, 600, 66, 366
ZOOM = 3


@dataclass
class Case:
    name: str
    wind: tuple[float, float]
    order: int
    color: str


CASES = (Case("diffusion alone", (0, 0), 2, "#0b6bb8"),
         Case("with wind", (0.5, 0.25), 1, "#c2500a"))


def exact(case: Case, cells: int, time: float) -> NDArray[np.float64]:
    """A Gaussian of mass 1 that drifts and spreads, at the cells' centres."""
    centres = (np.arange(cells) + 0.5) * SIDE / cells - SIDE / 2
    variance = START_VARIANCE + 2 * DIFFUSION * time
    along_x, along_z = (np.exp(-(centres - v * time) ** 2 / (2 * variance)) for v in case.wind)
    return np.outer(along_z, along_x) / (2 * math.pi * variance)


def error(program: Path, case: Case, cells: int) -> float:
    """The largest difference in any cell, as a share of the exact peak."""
    field = {"width": cells, "height": cells, "spacing": SIDE / cells, "tick_duration": TIME,
             "diffusion": DIFFUSION, "decay": 0, "wind": case.wind, "initial": "start.npy"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        np.save(folder / "start.npy", exact(case, cells, 0))
        (folder / "scene.json").write_text(json.dumps({"field": field}))
        subprocess.run([program, "field", folder / "scene.json", "--ticks", "1", "-o",
                        folder / "end.npy"], check=True)
        truth = exact(case, cells, TIME)
        return float(np.abs(np.load(folder / "end.npy") - truth).max() / truth.max())


def order(errors: list[float]) -> float:
    """Between the two finest grids."""
    return math.log2(errors[-2] / errors[-1])


def place(spacing: float, value: float) -> tuple[float, float]:
    across = (math.log2(spacing * CELLS[-1] / SIDE) + 0.3) / (len(CELLS) - 0.4)
    return LEFT + (RIGHT - LEFT) * across, TOP - (BOTTOM - TOP) * math.log10(value) / 5


def write(draw: ImageDraw.ImageDraw, at: tuple[float, float], words: str, anchor: str = "mm",
          color: str = "#222", size: int = 13) -> None:
    draw.text(enlarged(at), words, color, ImageFont.truetype("DejaVuSans.ttf", size * ZOOM), anchor)


def enlarged(point: tuple[float, float]) -> tuple[float, float]:
    return point[0] * ZOOM, point[1] * ZOOM


def draw_axes(draw: ImageDraw.ImageDraw) -> None:
    write(draw, (320, 18), "Error against an exact Gaussian", size=16)
    write(draw, ((LEFT + RIGHT) / 2, BOTTOM + 40), "cell size h")
    write(draw, (14, TOP - 20), "largest error / exact peak", "lm")
    for power in range(6):
        y = place(1, 10.0 ** -power)[1]
        draw.line([enlarged((LEFT, y)), enlarged((RIGHT, y))], "#ddd", ZOOM)
        write(draw, (LEFT - 8, y), f"1e-{power}" if power else "1", "rm")
    for cells in CELLS:
        x = place(SIDE / cells, 1)[0]
        draw.line([enlarged((x, TOP)), enlarged((x, BOTTOM))], "#ddd", ZOOM)
        write(draw, (x, BOTTOM + 16), f"1/{cells / SIDE:g}")


def plot(results: list[list[float]]) -> Image.Image:
    image = Image.new("RGB", (630 * ZOOM, 425 * ZOOM), "white")
    draw = ImageDraw.Draw(image)
    draw_axes(draw)
    for row, (case, errors) in enumerate(zip(CASES, results)):
        points = [enlarged(place(SIDE / cells, value)) for cells, value in zip(CELLS, errors)]
        ideal = place(SIDE / CELLS[0], errors[-1] * (CELLS[-1] / CELLS[0]) ** case.order)
        draw.line([points[-1], enlarged(ideal)], "#888", ZOOM)
        draw.line(points, case.color, 2 * ZOOM)
        for x, y in points:
            draw.ellipse((x - 4 * ZOOM, y - 4 * ZOOM, x + 4 * ZOOM, y + 4 * ZOOM), case.color)
        write(draw, (350, 336 - 20 * row), f"{case.name}: order {order(errors):.2f}", "ls",
              case.color)
    write(draw, (350, 356), "grey: slopes of exactly 1 and 2", "ls", "#666")
    return image.reduce(ZOOM).quantize(64)


def table(results: list[list[float]]) -> str:
    return "".join(f"| {case.name} | " + " | ".join(f"{value:.2e}" for value in errors)
                   + f" | {order(errors):.2f} |\n" for case, errors in zip(CASES, results))


def measure(program: Path) -> list[list[float]]:
    return [[error(program, case, cells) for cells in CELLS] for case in CASES]


if __name__ == "__main__":
    measured = measure(program_from_arguments(__doc__))
    plot(measured).save(ROOT / "docs/images/convergence.png", optimize=True)
    print(table(measured), end="")
