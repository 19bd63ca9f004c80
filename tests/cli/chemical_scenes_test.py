"""The built-in scenes with several species show what they say, and `render` draws their species."""

import io
import json
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from program import ProgramTest

ROOT = Path(__file__).parents[2]
TWO = {"field": {"width": 2, "height": 1, "spacing": 1, "diffusion": 0, "decay": 0, "species": [
    {"name": "red", "color": "#ff0000", "scale": 2, "initial": [2, 2]},
    {"name": "green", "color": "#00ff00", "scale": 3, "initial": [0, 3]}]}}


def count_peaks(cells, least):
    middle = cells[1:-1, 1:-1]
    around = np.lib.stride_tricks.sliding_window_view(cells, (3, 3)).max(axis=(2, 3))
    return int(((middle == around) & (middle > least)).sum())


class ChemicalScenes(ProgramTest):
    def grid(self, scene, species, ticks, *settings):
        words = [word for setting in settings for word in ("--set", setting)]
        text = self.data("field", scene, "--species", species, "--ticks", ticks, *words)
        return np.loadtxt(io.BytesIO(text), delimiter=",")

    def test_the_salt_lies_between_plumes_that_hardly_overlap(self):
        acid, base, salt = (self.grid("reaction", name, 120)[:, 60] for name in ("acid", "base", "salt"))
        self.assertTrue(base.argmax() < salt.argmax() < acid.argmax())
        self.assertLess(np.minimum(acid, base).max(), 0.1 * acid.max())
        self.assertGreater(salt.max(), 0.05)

    def test_spots_need_the_fountain_and_outnumber_its_seeds(self):
        self.assertFalse(self.grid("spots", "spots", 60).any(), "no drop has fallen yet")
        seeds_by_then = 3 * (5.5 - 1.3) + 1
        self.assertGreater(count_peaks(self.grid("spots", "spots", 330), 0.2), 1.5 * seeds_by_then)

    def test_a_front_keeps_its_shape_and_speed_and_two_put_each_other_out(self):
        field = json.loads((ROOT / "presets/scenes/front.json").read_text("utf-8"))["field"]
        sparks = [{"position": [x, 0], "species": "flame"} for x in (-12, 12)]
        strip = self.put("strip.json", {"field": {**field, "height": 1, "walls": [], "deposits": sparks}})
        left = [self.grid(strip, "flame", ticks)[:130] for ticks in (50, 100, 150)]
        first, second, third = (flame.argmax() for flame in left)
        self.assertGreater(second - first, 15)
        self.assertAlmostEqual(third - second, second - first, delta=1)
        self.assertAlmostEqual(left[2].sum() / left[1].sum(), 1, delta=0.02)
        self.assertLess(self.grid(strip, "flame", 400).max(), 1e-3)

    def test_the_dye_falls_across_the_layer_and_passes_the_gap(self):
        amber, even = self.grid("layer", "amber", 120), self.grid("layer", "amber", 120, "field.diffusion=0.1")
        # At x = -10 the layer is at z = 0.6, and the gap at x = 4.3 is at z = 1.2.
        below, above, beyond_the_gap = (38, 19), (48, 19), (52, 121)
        self.assertLess(amber[above], 0.2 * amber[below])
        self.assertGreater(even[above], 0.5 * even[below])
        self.assertGreater(amber[beyond_the_gap], 2 * amber[above])

    def test_a_still_and_an_export_show_all_species_or_one(self):
        scene = self.put("two.json", TWO)
        for words, colors in (([], [[255, 0, 0], [255, 255, 0]]), (["--species", "red"], [[255, 0, 0]] * 2)):
            for output, more in ("still.png", []), ("sheet.png", ["--sheet", "1x1", "--duration", 0.1]):
                self.data("render", scene, "--at", 0, "--size", "200x100", "--no-legend", *words, *more, "-o", output)
                pixels = np.asarray(Image.open(self.folder / output).convert("RGB"), int)
                np.testing.assert_allclose(pixels[50, [0, -1]], colors, atol=7)

    def test_a_species_that_is_not_there_is_refused(self):
        for output in "a.png", "a.gif":
            self.assert_fails(1, ["render", "reaction", "--species", "sugar", "-o", output], "sugar", "salt")
            self.assertFalse((self.folder / output).exists())
        self.assert_fails(1, ["render", "fountain", "--species", "a", "-o", "a.png"], "--species is for a scene")


if __name__ == "__main__":
    unittest.main()
