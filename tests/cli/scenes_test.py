"""The laboratory without a window: series, walls and wind from files, built-in scenes, legends."""

import csv
import io
import json
import math
import sys
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from program import PROGRAM, ProgramTest

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tools"))
import convergence  # noqa: E402

COLUMNS = "tick time mass deposited decayed outflow removed".split()
STILL = {"width": 4, "height": 3, "spacing": 1, "diffusion": 0, "decay": 0}


class Scenes(ProgramTest):
    def scene(self, **field):
        return self.put("scene.json", {"field": {**STILL, **field}})

    def series(self, scene, ticks, *words):
        text = self.text("field", scene, "--ticks", ticks, "--series", "-", *words)
        header, *rows = csv.reader(io.StringIO(text))
        return dict(zip(header, np.array(rows, float).T))

    def grid(self, scene, ticks, *words):
        return np.loadtxt(io.BytesIO(self.data("field", scene, "--ticks", ticks, *words)), delimiter=",")

    def picture(self, *words):
        return np.asarray(Image.open(io.BytesIO(self.data("render", *words, "-o", "-"))), int)

    def test_a_series_follows_a_decaying_source(self):
        scene = self.scene(decay=math.log(2) / 0.5, tick_duration=0.5,
                           sources=[{"position": [0.5, 0], "amount": 1, "last_tick": 3}],
                           probes=[{"name": "a", "position": [0.5, 0]}, {"position": [-1.5, 1]}])
        series = self.series(scene, 5, "--every", 2)
        self.assertEqual(list(series), [*COLUMNS, "a", "probe2"])
        mass = [0, 1.5, 0.875, 0.4375]
        np.testing.assert_allclose(list(series.values()), [
            [0, 2, 4, 5], [0, 1, 2, 2.5], mass, [0, 2, 3, 3], [0, 0.5, 2.125, 2.5625],
            [0] * 4, [0] * 4, mass, [0] * 4], rtol=1e-14)

    def test_sinks_held_cells_and_open_edges_are_booked(self):
        scene = self.scene(initial=["4*1"] * 3, sources=[{"position": [0.5, 0], "drain": 0.25},
                                                         {"position": [0.5, 1], "hold": 3}])
        series = self.series(scene, 1)
        self.assertEqual((series["removed"][1], series["deposited"][1]), (0.25, 2))
        series = self.series(scene, 1, "--set", "field.sources=[]", "--set", "field.wind=[0.5,0]",
                             "--set", "field.edges.right=open")
        self.assertEqual((series["outflow"][1], series["mass"][1]), (1.5, 10.5))

    def test_a_series_and_a_grid_are_both_written(self):
        self.assertFalse(self.data("field", "maze", "--ticks", 9, "--series", "s.csv", "-o", "g.npy"))
        last = np.genfromtxt(self.folder / "s.csv", delimiter=",", names=True)[-1]
        self.assertAlmostEqual(last["mass"], np.load(self.folder / "g.npy").sum(), 9)
        self.assert_fails(2, ["field", "--ticks", 1, "--every", 2], "--every needs --series")
        self.assert_fails(2, ["field", "--ticks", 1, "--series", "a", "-o", "a"], "of its own")
        self.assert_fails(1, ["field", "--ticks", 1, "--series", "no/s.csv"], "no/s.csv")

    def test_probe_names_stay_text(self):
        scene = self.scene(probes=[{"name": name} for name in ("=1+1", "mass", "a;b", "é 1")])
        self.assertEqual(list(self.series(scene, 0))[7:], ["'=1+1", "'mass", "a;b", "é 1"])

    def test_a_grey_picture_is_a_grid_with_its_top_row_last(self):
        greys = np.arange(12, dtype=np.uint8).reshape(3, 4) * 23
        Image.fromarray(greys).save(self.folder / "grey.png")
        for words in (["--initial", "grey.png"], ["--set", "field.initial=grey.png"]):
            np.testing.assert_array_equal(self.grid(self.scene(), 0, *words), greys[::-1] / 255)

    def test_a_mask_is_stretched_and_its_dark_pixels_seal_a_room(self):
        mask = np.full((6, 8), 255, np.uint8)
        mask[:, 2:4] = mask[:2, 6:] = 0
        Image.fromarray(mask).save(self.folder / "mask.png")
        scene = self.scene(diffusion=0.1, walls=[{"mask": "mask.png"}], sources=[{"position": [0.5, 0]}])
        np.testing.assert_array_equal(self.grid(scene, 50) > 0, [[0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 1, 0]])

    def test_wind_from_files_blows_as_the_same_uniform_wind(self):
        np.save(self.folder / "u.npy", np.asfortranarray(np.full((3, 5), -0.25, np.float32)))
        np.savetxt(self.folder / "w.csv", np.full((4, 4), -0.125), delimiter=",")
        start = list(range(12))
        expected = self.grid(self.scene(initial=start, wind=[-0.25, -0.125]), 3)
        flow = {"type": "faces", "faces_x": "u.npy", "faces_z": "w.csv"}
        np.testing.assert_allclose(self.grid(self.scene(initial=start, flow=flow), 3), expected, 1e-13)

    def test_each_fault_is_named(self):
        Image.new("L", (5, 3)).save(self.folder / "wide.png")
        Image.new("RGB", (4, 3), "red").save(self.folder / "red.png")
        np.save(self.folder / "turned.npy", np.zeros((4, 3)))
        self.put("minus.csv", "0,0,0,0\n0,-2,0,0\n0,0,0,0\n")
        for field, *parts in [
            ({"probes": [{"name": "far", "position": [9, 0]}]}, "probes[0]", "far"),
            ({"walls": [{"rect": [0, -1, 1, 1]}], "sources": [{"position": [0.5, 0]}]}, "sources[0]", "wall"),
            ({"edges": {"left": "wrap"}}, "edges", "wrap", "right"),
            ({"edges": "opne"}, "field.edges", 'did you mean "open"'),
            ({"initial": "wide.png"}, "wide.png", "5 by 3", "4 by 3"),
            ({"initial": "red.png"}, "red.png", "grey"),
            ({"initial": "turned.npy"}, "turned.npy", "(4, 3)", "(3, 4)"),
            ({"initial": "minus.csv"}, "minus.csv", "line 2, column 2", "-2"),
            ({"initial": ["4*0", "1e18*1", "4*0"]}, "field.initial[1]", "expected 4"),
            ({"initial": ["4*0", "3*0 -1", "4*0"]}, "field.initial[1]", "at least 0"),
            ({"walls": [{"rect": [0, 1, 2]}]}, "field.walls[0].rect", "[x0, z0, x1, z1]"),
            ({"sources": [{"amount": 1, "hold": 1}]}, "field.sources[0]", "only one"),
            ({"flow": {"strength": 1}}, "field.flow.strength", "no use"),
        ]:
            with self.subTest(field):
                self.assert_fails(1, ["check", self.scene(**field)], "scene.json", *parts)
        self.assert_fails(1, ["check", self.put("top.json", {"field": {}, "walls": []})], "inside")
        self.assert_fails(1, ["check", "gaussian", "--set", "field.deposits=[]"], "exactly one entry in field.deposits")
        self.assert_fails(1, ["check", "chimny"], 'did you mean "chimney"')
        self.assert_fails(1, ["sample", "maze", "--at", 0], "this is a scene")

    def test_every_scene_is_built_in_balances_its_books_and_is_in_the_manual(self):
        files = sorted((ROOT / "presets/scenes").glob("*.json"))
        self.assertEqual(self.text("list", "--scenes").split(), [file.stem for file in files])
        page = " ".join((ROOT / "docs/scenes.md").read_text("utf-8").split())
        for file in files:
            with self.subTest(file.stem):
                self.assertIn(f"`{file.stem}`", page)
                self.assertIn(json.loads(file.read_text("utf-8")).get("watch", ""), page)
                self.assertEqual(self.data("field", file.stem, "--ticks", 3), self.data("field", file, "--ticks", 3))
                has_species = "species" in json.loads(file.read_text("utf-8")).get("field", {})
                s = self.series(file.stem, 3 if file.stem == "stress" else 30 if has_species else 200)
                np.testing.assert_allclose(s["mass"] + s["decayed"] + s["outflow"] + s["removed"],
                                           s["mass"][0] + s["deposited"] + s.get("reacted", 0), 1e-10)

    def sample_first_system(self, name, *words):
        """The rows of a built-in scene's first system, as it plays in that scene's world."""
        system = json.loads(self.text("show", name))["systems"][0]
        path = self.put("place.csv", "0,{},{}\n".format(*system.get("position", [0, 0])))
        text = self.text("sample", self.put("first.json", system["effect"]), "--world", name, "--path", path, *words)
        return np.genfromtxt(io.StringIO(text), delimiter=",", names=True, dtype=None, encoding="utf-8")

    def sample_first_emitter(self, name, *words):
        rows = self.sample_first_system(name, *words)
        return rows[rows["emitter"] == 0]

    def test_the_wind_moves_the_particles_of_every_scene_with_a_world(self):
        for name in ("rooftops", "stair", "coins", "lightning", "blast", "blizzard"):
            left, right = (self.sample_first_system(name, "--at", 8, "--set", f"field.wind=[{x},0]")["x"].mean()
                           for x in (-0.1, 0.1))
            self.assertNotAlmostEqual(left, right, delta=0.05, msg=name)

    def test_it_snows_on_both_sides_of_the_house_in_a_wind_from_either_side(self):
        for wind in (-0.08, 0.08):
            snow = self.sample_first_system("blizzard", "--at", 20, "--set", f"field.wind=[{wind},0]")
            low = snow["x"][(snow["y"] > -5) & (snow["y"] < 0)]
            self.assertGreater(np.histogram(low, [-13, -3, 3, 13])[0][[0, 2]].min(), 50, wind)

    def test_sparks_reach_the_foot_of_the_stair_and_none_is_inside_it(self):
        sparks = self.sample_first_emitter("stair", "--at", 3600)
        # Steps of 3 by 1 lead down from (-6, 0) to the floor at -6.
        tread = np.clip(np.floor(-(sparks["x"] + 6) / 3), -6, 0)
        self.assertTrue((sparks["y"] > tread).all())
        self.assertGreater((sparks["y"] < -5).sum(), 5)

    def test_every_coin_ends_in_the_purse(self):
        purse = json.loads((ROOT / "presets/scenes/coins.json").read_text("utf-8"))["world"]["targets"][0]
        times, *offsets = np.transpose(purse["path"])
        events = self.sample_first_emitter("coins", "--events", "--at", 14)
        deaths = events[events["kind"] == "death"]
        self.assertGreater(len(deaths), 200)
        for axis, start, offset in zip("xy", purse["position"], offsets):
            expected = start + np.interp(deaths["time"] % purse["repeat_seconds"], times, offset)
            np.testing.assert_allclose(deaths[axis], expected, atol=1e-3)

    def test_the_exact_gaussian_is_drawn_and_is_not_a_copy_of_the_field(self):
        def difference(*words):
            picture = self.picture("gaussian", "--at", 3, "--size", "960x480", *words)
            return np.abs(picture[160:360, 60:280] - picture[160:360, 374:594]).mean()
        self.assertLess(difference(), 1)
        # Upwinding smears the computed one by more than its own diffusion.
        self.assertGreater(difference("--set", "field.wind=[0.015,0]", "--set",
                                      "field.diffusion=0.0005"), 2)

    def test_an_animation_has_the_legend_of_a_still(self):
        words = ["wraparound", "--size", "480x300", "--at", 1]
        still = self.picture(*words, "--legend")
        self.assertGreater(len(np.unique(still[-20, -170:-20], axis=0)), 100)
        self.assertLess(len(np.unique(self.picture(*words, "--no-legend")[-20], axis=0)), 2)
        self.data("render", *words, "--duration", 0.1, "--quality", 100, "-o", "a.webp")
        first = np.asarray(Image.open(self.folder / "a.webp").convert("RGB"))
        np.testing.assert_array_equal(first, still[..., :3])
        self.assert_fails(1, ["render", "maze", "--legend", "--size", "99x99", "-o", "a.png"], "400x240")
        self.assert_fails(1, ["render", "smoke", "--legend", "-o", "a.png"], "this is an effect")

    def test_a_scene_without_particles_is_drawn_at_tick_600_with_its_legend(self):
        words = [self.scene(sources=[{"position": [0.5, 0], "amount": 0.001}]), "--size", "400x240"]
        usual = self.picture(*words)
        np.testing.assert_array_equal(usual, self.picture(*words, "--at", 10, "--legend"))
        np.testing.assert_array_equal(usual, self.picture(*words, "--ticks", 600))
        self.assertTrue((usual != self.picture(*words, "--ticks", 599)).any())
        self.assert_fails(1, ["render", "smoke", "--ticks", 1, "-o", "a.png"], "use --at")

    def test_walls_have_one_colour_in_the_pictures_of_field_and_render(self):
        scene = self.scene(walls=[{"rect": [-2, -1.5, 0, 1.5]}])
        self.data("field", scene, "--ticks", 0, "-o", "a.png")
        cells = np.asarray(Image.open(self.folder / "a.png").convert("RGB"))
        drawn = self.picture(scene, "--size", "80x60")
        np.testing.assert_array_equal(cells[480, [320, 960]], drawn[30, [20, 60], :3])

    def test_a_heatmap_survives_webp(self):
        words = ["maze", "--size", "480x300", "--at", 2]
        self.data("render", *words, "--duration", 0.1, "--fps", 10, "-o", "a.webp")
        frame = np.asarray(Image.open(self.folder / "a.webp").convert("RGB"))
        self.assertLess(np.abs(frame - self.picture(*words)[..., :3]).mean(), 3)

    def test_a_shown_scene_runs_as_the_original_with_its_changes(self):
        change = ["--set", "field.wind=[0.005,0]"]
        for scene in ("gaussian", "maze", "plume"):
            mine = self.put("mine.json", self.text("show", scene, *change))
            self.assertEqual(self.data("field", mine, "--ticks", 9), self.data("field", scene, "--ticks", 9, *change))
        self.assert_fails(1, ["show", "smoke", *change], "an effect has no field")

    def test_set_reaches_the_keys_at_the_top_of_a_scene(self):
        notes = ["--set", "name=Lesson 1", "--set", "watch=Look left, then right.", "--set", "exact=false"]
        for scene in ("gaussian", "fallout"):
            shown = json.loads(self.text("show", scene, *notes))
            self.assertEqual((shown["name"], shown["watch"]), ("Lesson 1", "Look left, then right."))
            self.assertNotIn("exact", shown)
        self.assertEqual(shown["systems"][0]["effect"]["name"], "Fireworks")
        self.assert_fails(1, ["show", "maze", "--set", "exact=true"], "field.deposits")
        self.assert_fails(1, ["show", "maze", "--set", "exact=yes"], "override exact=yes")

    def test_the_error_falls_at_the_orders_that_the_manual_shows(self):
        results, summed = convergence.measure(Path(PROGRAM))
        self.assertAlmostEqual(convergence.order(results[0]), 2, delta=0.1)
        self.assertAlmostEqual(convergence.order(results[1]), 1, delta=0.1)
        for upwind, limited in (summed[2:4], summed[4:6]):
            self.assertGreater(convergence.order(limited), 1.6)
            self.assertLess((np.array(limited) / upwind)[1:].max(), 0.25)
        for errors in (results, summed):
            self.assertIn(convergence.table(errors), (ROOT / "docs/accuracy.md").read_text("utf-8"))

    def test_a_reaction_a_front_and_two_layers_meet_their_exact_answers(self):
        reaction = convergence.reaction_error(Path(PROGRAM))
        speed = convergence.front_speed(Path(PROGRAM))
        layers = convergence.layers_error(Path(PROGRAM))
        self.assertLess(reaction, 1e-4)
        self.assertAlmostEqual(speed / 2, 1, delta=0.03)
        self.assertLess(layers, 1e-9)
        self.assertIn(convergence.chemistry_table(reaction, speed, layers),
                      (ROOT / "docs/accuracy.md").read_text("utf-8"))


if __name__ == "__main__":
    unittest.main()
