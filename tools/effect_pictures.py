#!/usr/bin/python3
"""Renders the pictures of docs/effects.md from the JSON in it. Needs Pillow and the built program.

An example is a picture whose title lists its moments, then a block of JSON, and then, if the
emitter moves, a block of CSV.
"""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from contact_sheet import ROOT, grid, label, program_from_arguments, render

PAGE = ROOT / "docs/effects.md"
EXAMPLE = re.compile(r'!\[[^]]*\]\((\S+) "([\d. ]+)"\)\s+```json\n(.*?)```(?:\s+```csv\n(.*?)```)?',
                     re.DOTALL)
FRAME = (280, 182)


@dataclass
class Example:
    picture: Path
    moments: list[str]
    effect: str
    path: str

    def write(self, folder: Path) -> list[str]:
        """Saves its files, and returns the arguments that name them."""
        effect, path = folder / "effect.json", folder / "path.csv"
        effect.write_text(self.effect)
        path.write_text(self.path)
        return [str(effect), *(["--path", str(path)] if self.path else [])]


def examples() -> list[Example]:
    return [Example(PAGE.parent / picture, moments.split(), effect, path)
            for picture, moments, effect, path in EXAMPLE.findall(PAGE.read_text("utf-8"))]


def main() -> None:
    program = program_from_arguments(__doc__)
    for example in examples():
        with tempfile.TemporaryDirectory() as folder:
            words = [*example.write(Path(folder)), "--view", "-5,-3.25,5,3.25"]
            frames = [render(program, [*words, "--at", at], FRAME) for at in example.moments]
        for frame, moment in zip(frames, example.moments):
            label(frame, f"{moment} s", (8, 16), 12, "ls")
        example.picture.parent.mkdir(exist_ok=True)
        grid(frames, len(frames)).save(example.picture, optimize=True)


if __name__ == "__main__":
    main()
