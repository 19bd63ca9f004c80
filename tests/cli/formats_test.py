"""The text formats' samples, as a release saved them, open whole."""

import io
import json
import unittest
from pathlib import Path

import numpy as np
from program import ProgramTest

SAMPLES = Path(__file__).resolve().parents[1] / "formats"
GRID = [[0, 0.1, 0.2, 0], [1, 2, 3, 4], [0, 1e-100, 1 / 3, 0]]


def sample(name):
    return json.loads((SAMPLES / name).read_text("utf-8"))


class Formats(ProgramTest):
    def assert_holds(self, whole, part, key=""):
        """A later version may write more keys."""
        if isinstance(part, dict):
            for name in part:
                self.assertIn(name, whole, key)
                self.assert_holds(whole[name], part[name], f"{key}.{name}")
        elif isinstance(part, list):
            self.assertEqual(len(whole), len(part), key)
            for index, item in enumerate(part):
                self.assert_holds(whole[index], item, f"{key}[{index}]")
        else:
            self.assertEqual(whole, part, key)

    def grid(self, *words):
        return np.loadtxt(io.StringIO(self.text("field", *words, "--ticks", 0)), delimiter=",").tolist()

    def test_an_effect_keeps_every_key(self):
        shown = json.loads(self.text("show", SAMPLES / "effect-1.json"))
        self.assert_holds(shown["emitters"], sample("effect-1.json")["emitters"])

    def test_a_scene_keeps_every_key(self):
        saved = sample("scene-1.json")
        shown = json.loads(self.text("show", SAMPLES / "scene-1.json"))
        saved["systems"][0]["effect"] = {"emitters": sample("effect-1.json")["emitters"]}
        del saved["format"], saved["field"]["initial"]
        shown["field"]["walls"][-1] = saved["field"]["walls"][-1]
        self.assert_holds(shown, saved)
        self.assertEqual(self.grid(SAMPLES / "scene-1.json"), GRID)

    def test_a_scene_keeps_every_key_of_its_world(self):
        shown = json.loads(self.text("show", SAMPLES / "scene-1-world.json"))
        self.assert_holds(shown, sample("scene-1-world.json"))

    def test_a_scene_keeps_its_walls(self):
        cells = self.grid(SAMPLES / "scene-1.json", "--set", f"field.initial={[1] * 12}")
        self.assertEqual(cells, [[0, 1, 1, 0], [1, 1, 1, 1], [0, 1, 1, 0]])

    def test_grids_keep_every_bit(self):
        self.assertEqual(np.load(SAMPLES / "grid-1.npy").tolist(), GRID)
        for name in ("grid-1.csv", "grid-1.npy"):
            size = ("--set", "field.width=4", "--set", "field.height=3")
            self.assertEqual(self.grid(*size, "--initial", SAMPLES / name), GRID)

    def test_a_path_moves_turns_and_scales_the_emitter(self):
        effect = self.put("dot.json", {
            "emission": {"burst": 1}, "delay_seconds": 1, "size_over_lifetime": 1,
            "simulation_space": "world", "inherit": {"rotation": True, "scale": True}})
        rows = self.text("sample", effect, "--at", 1.5, "--path", SAMPLES / "path-1.csv")
        dot = np.genfromtxt(io.StringIO(rows), delimiter=",", names=True)
        np.testing.assert_allclose([dot[key] for key in ("x", "y", "rotation", "width")], [2, -1, 45, 2], 1e-6)


if __name__ == "__main__":
    unittest.main()
