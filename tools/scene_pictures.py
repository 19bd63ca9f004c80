#!/usr/bin/python3
"""Renders the pictures of docs/scenes.md, each at the seconds in its title. Needs Pillow."""

import io
import re
import subprocess
from pathlib import Path

from PIL import Image

from contact_sheet import ROOT, program_from_arguments

PICTURE = re.compile(r'!\[[^]]*\]\((\S+) "([\d.]+)"\)')


def main(program: Path) -> None:
    for name, seconds in PICTURE.findall((ROOT / "docs/scenes.md").read_text("utf-8")):
        path = ROOT / "docs" / name
        # The legend is about the chemical, of which the scenes with a world have none.
        look = ["--no-legend", "--size", "1040x560"] if path.parent.name == "world" else ["--legend"]
        png = subprocess.check_output([program, "render", path.stem, "--at", seconds, *look, "-o", "-"])
        path.parent.mkdir(exist_ok=True)
        Image.open(io.BytesIO(png)).convert("RGB").save(path, quality=72, method=6)


if __name__ == "__main__":
    main(program_from_arguments(__doc__))
