#!/usr/bin/python3
"""Measures the field's error against exact solutions, and draws the plot of docs/accuracy.md.

Needs NumPy, Pillow and the built program. Prints the tables of that page.
"""

import json
import math
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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
    diffusion: float = DIFFUSION
    advection: str = "upwind"


CASES = (Case("diffusion alone", (0, 0), 2, "#0b6bb8"),
         Case("diffusion and wind, upwind", (0.5, 0.25), 1, "#c2500a"),
         Case("wind along x, upwind", (0.5, 0), 1, "", 0),
         Case("wind along x, limited", (0.5, 0), 2, "", 0, "limited"),
         Case("diagonal wind, upwind", (0.5, 0.5), 1, "#8a3ea8", 0),
         Case("diagonal wind, limited", (0.5, 0.5), 2, "#1a7f45", 0, "limited"))


def run(program: Path, field: dict[str, Any], start: NDArray[np.float64], ticks: int,
        *words: str, **grids: NDArray[np.float64]) -> NDArray[np.float64]:
    """The grid after `ticks`. Each of `grids` is saved as NAME.npy, for `field` to name."""
    whole = {"width": start.shape[1], "height": start.shape[0], "decay": 0,
             "initial": "start.npy", **field}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for key, grid in {"start": start, **grids}.items():
            np.save(folder / f"{key}.npy", grid)
        (folder / "scene.json").write_text(json.dumps({"field": whole}))
        subprocess.run([str(program), "field", str(folder / "scene.json"), "--ticks", str(ticks),
                        "-o", str(folder / "end.npy"), *words], check=True)
        return np.asarray(np.load(folder / "end.npy"), np.float64)


def reaction_error(program: Path) -> float:
    """The largest relative error of c in a + b -> c, from a = 1 and b = 0.5 at the rate 0.5."""
    field = {"diffusion": 0, "tick_duration": 1,
             "species": [{"name": "a"}, {"name": "b", "initial": "b.npy"},
                         {"name": "c", "initial": "c.npy"}],
             "reactions": [{"from": {"a": 1, "b": 1}, "to": {"c": 1}, "rate": 0.5}]}
    one = np.ones((1, 1))
    errors = []
    for time in (1, 2, 5, 10):
        made = run(program, field, one, time, "--species", "c", b=one / 2, c=one * 0)[0, 0]
        growth = math.exp(time / 4)
        errors.append(abs(made * (2 * growth - 1) / (growth - 1) - 1))
    return float(max(errors))


def front_speed(program: Path) -> float:
    """Of a Fisher front with r = D = 1. The mass behind it is its distance from the edge."""
    spacing, tick = 0.25, 0.125
    field = {"spacing": spacing, "diffusion": 1, "tick_duration": tick, "species": [{"name": "u"}],
             "reactions": [{"from": {"u": 1}, "to": {"u": 2}, "rate": 1},
                           {"from": {"u": 2}, "to": {"u": 1}, "rate": 1}]}
    start = np.zeros((1, 1200))
    start[0, :8] = 1
    early, late = (run(program, field, start, round(t / tick)).sum() * spacing for t in (80, 120))
    return float(late - early) / 40


def layers_error(program: Path) -> float:
    """The largest error of the steady profile through two layers, from a cell at 1 to one at 0."""
    fast, slow = 0.2, 0.02
    x = np.arange(20) - 9.5
    diffusion = np.where(x < 0, fast, slow)
    field = {"spacing": 1, "tick_duration": 1, "diffusion": "layers.npy",
             "sources": [{"position": [x[0], 0], "radius": 0, "hold": 1},
                         {"position": [x[-1], 0], "radius": 0, "hold": 0}]}
    cells = run(program, field, np.zeros((1, 20)), 20000, layers=diffusion[np.newaxis])
    resistance = x / diffusion - x[0] / fast
    return float(np.abs(cells[0] - (1 - resistance / resistance[-1])).max())


def exact(case: Case, cells: int, time: float) -> NDArray[np.float64]:
    """A Gaussian of mass 1 that drifts and spreads, at the cells' centres."""
    centres = (np.arange(cells) + 0.5) * SIDE / cells - SIDE / 2
    variance = START_VARIANCE + 2 * case.diffusion * time
    along_x, along_z = (np.exp(-(centres - v * time) ** 2 / (2 * variance)) for v in case.wind)
    return np.outer(along_z, along_x) / (2 * math.pi * variance)


def error(program: Path, case: Case, cells: int) -> tuple[float, float]:
    """The largest difference over the exact peak, and the sum of differences over the mass."""
    field = {"spacing": SIDE / cells, "tick_duration": TIME, "diffusion": case.diffusion,
             "wind": case.wind, "advection": case.advection}
    truth = exact(case, cells, TIME)
    wrong = np.abs(run(program, field, exact(case, cells, 0), 1) - truth)
    return float(wrong.max() / truth.max()), float(wrong.sum() / truth.sum())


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
    drawn = [(case, errors) for case, errors in zip(CASES, results) if case.color]
    for row, (case, errors) in enumerate(drawn):
        points = [enlarged(place(SIDE / cells, value)) for cells, value in zip(CELLS, errors)]
        ideal = place(SIDE / CELLS[0], errors[-1] * (CELLS[-1] / CELLS[0]) ** case.order)
        draw.line([points[-1], enlarged(ideal)], "#888", ZOOM)
        draw.line(points, case.color, 2 * ZOOM)
        for x, y in points:
            draw.ellipse((x - 4 * ZOOM, y - 4 * ZOOM, x + 4 * ZOOM, y + 4 * ZOOM), case.color)
        write(draw, (340, 338 - 18 * row), f"{case.name}: order {order(errors):.2f}", "ls",
              case.color)
    write(draw, (340, 356), "grey: slopes of exactly 1 and 2", "ls", "#666")
    return image.reduce(ZOOM).quantize(64)


def table(results: list[list[float]]) -> str:
    return "".join(f"| {case.name} | " + " | ".join(f"{value:.2e}" for value in errors)
                   + f" | {order(errors):.2f} |\n" for case, errors in zip(CASES, results))


def measure(program: Path) -> tuple[list[list[float]], list[list[float]]]:
    """The largest and the summed errors, for each case and each grid."""
    pairs = [[error(program, case, cells) for cells in CELLS] for case in CASES]
    return ([[pair[0] for pair in row] for row in pairs],
            [[pair[1] for pair in row] for row in pairs])


def chemistry_table(reaction: float, speed: float, layers: float) -> str:
    return (f"| a + b → c | relative error of c | {reaction:.1e} |\n"
            f"| a Fisher front | speed / 2√(rD) | {speed / 2:.3f} |\n"
            f"| two layers | largest error | {layers:.1e} |\n")


if __name__ == "__main__":
    sillage = program_from_arguments(__doc__)
    largest, summed = measure(sillage)
    plot(largest).save(ROOT / "docs/images/convergence.png", optimize=True)
    print(table(largest))
    print(table(summed))
    print(chemistry_table(reaction_error(sillage), front_speed(sillage), layers_error(sillage)),
          end="")
