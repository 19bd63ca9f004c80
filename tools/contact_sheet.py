#!/usr/bin/python3
"""Renders every preset into docs/images/presets.png. Needs Pillow and the built program."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).parents[1]
TILE = (320, 208)
COLUMNS = 4
GAP = 2
# Seconds. The other presets are shown once they have settled.
MOMENTS = {"shotgun": 0.15, "firework": 0.8, "explosion": 0.35, "confetti": 1.2}
SETTLED = 6.0


def render(program: Path, name: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "frame.png"
        moment = str(MOMENTS.get(name, SETTLED))
        subprocess.run([program, "render", name, "--at", moment, "--size", "1100x715", "-o", path],
                       check=True)
        return Image.open(path).convert("RGB").resize(TILE, Image.Resampling.LANCZOS)


def sprite_shelf(size: tuple[int, int]) -> Image.Image:
    shelf = Image.new("RGB", size, (10, 12, 22))
    paths = sorted((ROOT / "assets").glob("*.png"))
    columns = (len(paths) + 1) // 2
    width, height = size[0] // columns, size[1] // 2
    for index, path in enumerate(paths):
        sprite = Image.open(path)
        sprite.thumbnail((width, height - 14))
        left, top = index % columns * width, index // columns * height
        shelf.paste(sprite, (left + (width - sprite.width) // 2,
                             top + (height - 14 - sprite.height) // 2), sprite)
        label(shelf, path.stem, (left + width // 2, top + height - 8), 12, "ms")
    return shelf


def label(image: Image.Image, text: str, place: tuple[int, int], size: int, anchor: str) -> None:
    font = ImageFont.truetype("DejaVuSans.ttf", size)
    ImageDraw.Draw(image).text(place, text, (225, 230, 240), font, anchor, stroke_width=2,
                               stroke_fill=(10, 12, 22))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", type=Path, default=ROOT / "build/sillage")
    program = parser.parse_args().program.resolve()
    names = subprocess.check_output([program, "list"], text=True).split()

    step_x, step_y = TILE[0] + GAP, TILE[1] + GAP
    sheet = Image.new("RGB", (COLUMNS * step_x - GAP, (len(names) // COLUMNS + 1) * step_y - GAP),
                      (36, 42, 60))
    for index, name in enumerate(names):
        tile = render(program, name)
        label(tile, name, (10, TILE[1] - 10), 14, "ls")
        sheet.paste(tile, (index % COLUMNS * step_x, index // COLUMNS * step_y))
    left = len(names) % COLUMNS * step_x
    sheet.paste(sprite_shelf((sheet.width - left, TILE[1])), (left, sheet.height - TILE[1]))
    sheet.save(ROOT / "docs/images/presets.png", optimize=True)


if __name__ == "__main__":
    main()
