"""Exports made by the program, and read back by Pillow."""

import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

sys.path.append(str(Path(__file__).parents[1] / "cli"))
from program import ProgramTest  # noqa: E402

SQUARE = {"emission": {"burst": 1}, "lifetime": 1, "sprite": "white.png",
          "size_over_lifetime": [2, 2]}
VIEW = ["--view", "-8,-8,8,8", "--size", "64x64"]


def pixels_of(picture):
    return np.asarray(picture.convert("RGBA")).astype(int)


class ExportTest(ProgramTest):
    def setUp(self):
        super().setUp()
        Image.new("RGBA", (16, 16), "white").save(self.folder / "white.png")

    def export(self, source, output, *options):
        """Returns the notes."""
        name = source if isinstance(source, str) else self.put("effect.json", source)
        code, out, err = self.call("render", name, "-o", output, *options)
        self.assertEqual((code, out), (0, b""), err)
        return err

    def still(self, name):
        with Image.open(self.folder / name) as picture:
            return pixels_of(picture)

    def animation(self, name):
        """The frames, and their milliseconds."""
        with Image.open(self.folder / name) as picture:
            self.assertEqual(picture.info["loop"], 0)
            return zip(*[(pixels_of(frame), frame.info["duration"])
                         for frame in ImageSequence.Iterator(picture)])

    def sheet(self, source, cells, *options):
        """The frames, cut where the description says. That and the notes are kept."""
        self.notes = self.export(source, "sheet.png", "--sheet", cells, *options)
        self.description = json.loads((self.folder / "sheet.json").read_text("utf-8"))
        pixels = self.still(self.description["meta"]["image"])
        boxes = [entry["frame"] for entry in self.description["frames"].values()]
        return np.array([pixels[b["y"]:b["y"] + b["h"], b["x"]:b["x"] + b["w"]] for b in boxes])
