#!/usr/bin/python3
"""Makes the README's animation of the scenes with a world. Needs Pillow and the built program."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from contact_sheet import IMAGES, grid, program_from_arguments

SCENES = ("rooftops", "stair", "coins", "lightning", "blast", "blizzard")
FPS = 15
# The purse, the orbs and the blast repeat after six seconds.
OPTIONS = f"--at 10 --duration 6 --fps {FPS} --size 304x164 --supersample 2 --no-legend"


def frames_of(program: Path, scene: str) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([program, "render", scene, *OPTIONS.split(), "-o", f"{folder}/%03d.png"], check=True)
        return [Image.open(path).convert("RGB") for path in sorted(Path(folder).glob("*.png"))]


def main(program: Path) -> None:
    first, *rest = (grid(tiles, 3) for tiles in zip(*(frames_of(program, scene) for scene in SCENES)))
    first.save(IMAGES / "world.webp", save_all=True, append_images=rest, duration=round(1000 / FPS), quality=45)


if __name__ == "__main__":
    main(program_from_arguments(__doc__))
