#!/usr/bin/python3
"""Renders the presets and the gallery into docs/images/. Needs Pillow and the built program."""

import argparse
import io
import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs/images"
TILE = (320, 208)
COLUMNS = 4
GAP = 2
DARK = (10, 12, 22)
# Seconds. The other effects are shown once they have settled.
MOMENTS = {"shotgun": 0.15, "firework": 0.8, "explosion": 0.35, "confetti": 1.2,
           "detonation": 0.34, "rocket": 6.9, "forge": 3.1, "muzzle_flash": 1.77,
           "thunderstorm": 6.02, "campfire": 5.1, "tornado": 6.3}
SETTLED = 6.0


def program_from_arguments(description: str) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("program", nargs="?", type=Path, default=ROOT / "build/sillage")
    return Path(parser.parse_args().program).resolve()


def render(program: Path, words: Sequence[str], size: tuple[int, int]) -> Image.Image:
    png = subprocess.check_output([program, "render", *words, "--size", "1100x715", "-o", "-"])
    return Image.open(io.BytesIO(png)).convert("RGB").resize(size, Image.Resampling.LANCZOS)


def label(image: Image.Image, text: str, place: tuple[int, int], size: int, anchor: str) -> None:
    font = ImageFont.truetype("DejaVuSans.ttf", size)
    ImageDraw.Draw(image).text(place, text, (225, 230, 240), font, anchor, stroke_width=2,
                               stroke_fill=DARK)


def grid(tiles: Sequence[Image.Image], columns: int) -> Image.Image:
    step_x, step_y = tiles[0].width + GAP, tiles[0].height + GAP
    rows = -(-len(tiles) // columns)
    sheet = Image.new("RGB", (columns * step_x - GAP, rows * step_y - GAP), (36, 42, 60))
    for index, tile in enumerate(tiles):
        sheet.paste(tile, (index % columns * step_x, index // columns * step_y))
    return sheet


def effect_sheet(program: Path, names: Sequence[str]) -> Image.Image:
    tiles = [render(program, [name, "--at", str(MOMENTS.get(name, SETTLED))], TILE)
             for name in names]
    for tile, name in zip(tiles, names):
        label(tile, name, (10, TILE[1] - 10), 14, "ls")
    return grid(tiles, COLUMNS)


def sprite_captions(program: Path, names: Sequence[str]) -> dict[str, str]:
    """The sprites of these effects, each with its name and its flipbook's grid."""
    captions = {}
    for name in names:
        effect = json.loads(subprocess.check_output([program, "show", name]))
        for emitter in effect.get("emitters", [effect]):
            book = emitter.get("flipbook")
            cells = f" {book.get('columns', 1)} × {book.get('rows', 1)}" if book else ""
            captions[emitter["sprite"]] = emitter["sprite"] + cells
    return captions


def sprite_shelf(captions: dict[str, str], size: tuple[int, int], rows: int) -> Image.Image:
    shelf = Image.new("RGB", size, DARK)
    columns = -(-len(captions) // rows)
    width, height = size[0] // columns, size[1] // rows
    for index, (name, caption) in enumerate(sorted(captions.items())):
        sprite = Image.open(ROOT / f"assets/{name}.png")
        sprite.thumbnail((width, height - 14))
        left, top = index % columns * width, index // columns * height
        shelf.paste(sprite, (left + (width - sprite.width) // 2,
                             top + (height - 14 - sprite.height) // 2), sprite)
        label(shelf, caption, (left + width // 2, top + height - 8), 12, "ms")
    return shelf


def main() -> None:
    program = program_from_arguments(__doc__)
    presets = subprocess.check_output([program, "list"], text=True).split()
    gallery = subprocess.check_output([program, "list", "--all"], text=True).split()[len(presets):]

    sheet = effect_sheet(program, presets)
    plain = {"soft_disc": "soft_disc"} | sprite_captions(program, presets)
    left = len(presets) % COLUMNS * (TILE[0] + GAP)
    sheet.paste(sprite_shelf(plain, (sheet.width - left, TILE[1]), 2),
                (left, sheet.height - TILE[1]))
    sheet.save(IMAGES / "presets.png", optimize=True)

    rich = {name: text for name,
            text in sprite_captions(program, gallery).items() if name not in plain}
    for name, picture in (("gallery", effect_sheet(program, gallery)),
                          ("gallery-sprites", sprite_shelf(rich, (sheet.width, 700), 5))):
        picture.save(IMAGES / f"{name}.jpg", quality=92, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
