#!/usr/bin/python3
"""Paints the shooter example's pixel art, and its atlas in Aseprite's format. Needs Pillow."""

import json
import random
from pathlib import Path

from PIL import Image

ART = Path(__file__).parents[1] / "docs/examples/shooter/art"
CELL = 16
COLORS = {".": "#00000000", "k": "#14161f", "d": "#3a4054", "g": "#7d869c", "w": "#e8eefa",
          "B": "#1f4fa8", "b": "#3b82e6", "c": "#8fd0ff", "R": "#8f1d2c", "r": "#e0413c",
          "o": "#ffb060", "E": "#0f7a52", "e": "#2fd488", "l": "#b8ffd8"}
# The upper halves of what is symmetric, facing right.
TANK = """
.kkkkkkkkkkkkk..
kdgdgdgdgdgdgdk.
kdgdgdgdgdgdgdk.
.kkkkkkkkkkkkk..
.kBbbbbbbbbbbck.
.kBbkkkkkkbbbck.
.kBkBbbcckkkkkkk
.kBkBbcwcgwwwwgk"""
DRONE = """
..kkkk....kkkk..
.kgwwgk..kgwwgk.
kgwddwgkkgwddwgk
kgwddkkkkkkddwgk
.kgwkRrrrrrkwgk.
..kkRrrooorrkk..
...kRrrkkkrrrk..
...kRrkowwkrrk.."""
MISSILE = """
................
................
................
................
................
...kkk..........
...kdgkkkkkkk...
....kdwwwwwgdk.."""
GEM = """
...kkkk...
..kllleek.
.kllwleeEk
.klleeeEEk
.keeeeEEEk
..keeeEEk.
...keEEk..
....kEk...
.....k...."""


def painted(text: str, mirrored: bool = False) -> Image.Image:
    rows = text.split()
    rows += rows[::-1] if mirrored else []
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            image.paste(COLORS[letter], (x, y, x + 1, y + 1))
    return image


def floor() -> Image.Image:
    tile = Image.new("RGBA", (CELL, CELL), "#272b38")
    tile.paste("#3e4556", (0, 0, CELL - 1, CELL - 1))
    tile.paste("#353b4b", (1, 1, CELL - 1, CELL - 1))
    chance = random.Random(1)
    for _ in range(14):
        x, y = (2 + int(chance.random() * 12) for _ in range(2))
        tile.paste("#313645", (x, y, x + 1, y + 1))
    return tile


def main() -> None:
    sheet = Image.new("RGBA", (4 * CELL, 2 * CELL))
    for index, image in enumerate([*(painted(half, True) for half in (TANK, DRONE, MISSILE)),
                                   floor()]):
        sheet.paste(image, (index * CELL, 0))
    frames = []
    for index, width in enumerate((10, 7, 3, 7)):
        gem = painted(GEM).resize((width, 9), Image.Resampling.NEAREST)
        sheet.paste(gem, (index * CELL, CELL))
        size = {"w": width, "h": gem.height}
        frames.append({"filename": f"gem {index}.aseprite",
                       "frame": {"x": index * CELL, "y": CELL, **size}, "trimmed": True,
                       "spriteSourceSize": {"x": (10 - width) // 2, "y": 0, **size},
                       "sourceSize": {"w": 10, "h": 10}, "duration": 80 if index else 240})
    meta = {"image": "sprites.png",
            "frameTags": [{"name": "spin", "from": 0, "to": 3, "direction": "forward"}]}
    sheet.save(ART / "sprites.png", optimize=True)
    lines = ",\n  ".join(json.dumps(frame) for frame in frames)
    (ART / "sprites.json").write_text(f'{{"frames": [\n  {lines}],\n "meta": {json.dumps(meta)}}}\n')


if __name__ == "__main__":
    main()
