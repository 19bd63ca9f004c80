#!/usr/bin/python3
"""Makes docs/images/pixel-art.png from exported sheets. Needs Pillow."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
SCALE = 3
BACKGROUND = (58, 68, 92, 255)
ROWS = (
    "explosion --size 32x32 --sheet 9x1 --palette 8",
    "presets/starters/pixel_explosion.json --size 32x32 --sheet 9x1 --palette 8 --outline #2a1020",
    "campfire --size 48x48 --sheet 6x1 --palette 12 --loop",
    "portal --size 48x48 --sheet 6x1 --palette 8 --loop --dither",
)


def export(program: Path, options: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder) / "sheet.png"
        words = ["render", *options.split(), "--padding", "0", "-o", str(sheet)]
        subprocess.run([program.resolve(), *words], check=True, cwd=ROOT)
        return Image.open(sheet).convert("RGBA")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", type=Path, default=ROOT / "build/sillage")
    rows = [export(parser.parse_args().program, options) for options in ROWS]
    picture = Image.new("RGBA", (rows[0].width, sum(row.height + 2 for row in rows)), BACKGROUND)
    top = 1
    for row in rows:
        picture.alpha_composite(row, (0, top))
        top += row.height + 2
    enlarged = picture.resize((picture.width * SCALE, picture.height * SCALE), resample=0)
    enlarged.convert("RGB").save(ROOT / "docs/images/pixel-art.png", optimize=True)


if __name__ == "__main__":
    main()
