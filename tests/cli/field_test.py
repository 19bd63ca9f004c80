"""`field` against cases worked from the formulas."""

import io
import math
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from program import ProgramTest

STILL = {"diffusion": 0, "decay": 0}


class Field(ProgramTest):
    def grid(self, *words):
        return np.loadtxt(io.StringIO(self.text("field", *words)), delimiter=",", ndmin=2)

    def test_the_bare_habitat_stays_empty(self):
        for scene in [[], [self.put("empty.json", {"format": 1})]]:
            assert_array_equal(self.grid(*scene, "--ticks", 3), np.zeros((26, 40)))

    def test_small_cases(self):
        for initial, settings, ticks, expected in [
            ([1, 0], {"diffusion": 0.1, "wind": [0.45, 0]}, 1, [0.539375, 0.460625]),
            ([1, 0], {"wind": [0.85, 0]}, 1, [0.15, 0.85]),
            ([0, 1, 0], {"diffusion": 0.1}, 2, [0.17, 0.66, 0.17]),
            ([0, 1, 0], {"diffusion": 0.1, "tick_duration": 2}, 1, [0.2, 0.6, 0.2]),
            ([1, 1, 1], {"wind": [0.5, 0]}, 1, [0.5, 1, 1.5]),
            ([7], {"diffusion": 3, "wind": [1, 2]}, 5, [7]),
        ]:
            self.put("a.json", {"field": {"width": len(initial), "height": 1, "spacing": 1,
                                          "initial": initial, **STILL, **settings}})
            assert_allclose(self.grid("a.json", "--ticks", ticks), [expected], atol=1e-14)

    def test_a_deposit_lands_by_the_formula_at_the_end_of_its_tick(self):
        self.put("a.json", {"field": {"deposits": [{"tick": 2, "position": [-10, 1.0]}]}})
        expected = np.zeros((26, 40))
        assert_array_equal(self.grid("a.json", "--ticks", 1), expected)
        expected[14, 0] = 0.25
        assert_array_equal(self.grid("a.json", "--ticks", 2), expected)

    def test_an_effect_is_a_carrier_and_set_reaches_the_field(self):
        for settings, decay in [([], 0.018), (["--set", "field.humidity=100"], 0.012)]:
            assert_allclose(self.grid("smoke", "--ticks", 2, *settings).sum(),
                            0.25 * (1 + math.exp(-decay)), rtol=1e-12)

    def test_set_reaches_every_effect_of_a_scene(self):
        system = {"effect": {"emission": {"burst": 3}, "lifetime": 0.1}}
        self.put("a.json", {"field": STILL, "systems": [system, system]})
        self.assertEqual(self.grid("a.json", "--ticks", 9, "--set", "deposit=0.5").sum(), 3)
        self.assert_fails(1, "field --ticks 1 --set wind=[1,0]".split(), "field.wind=")

    def test_the_seed_is_added_to_each_systems(self):
        def grid(seed, *options):
            self.put("a.json", {"systems": [{"effect": "fountain", "seed": seed}]})
            return self.data("field", "a.json", "--ticks", 200, "--set", "deposit=0.01", *options)

        self.assertEqual(grid(2, "--seed", 3), grid(5))
        self.assertNotEqual(grid(2), grid(5))

    def test_a_run_can_go_on_from_its_own_files(self):
        np.savetxt(self.folder / "start.csv", np.random.default_rng(1).random((26, 40)), "%.17g", ",")
        whole = self.grid("--ticks", 7, "--initial", "start.csv")
        for name in ["half.csv", "half.NPY"]:
            self.assertEqual(self.data("field", "--ticks", 3, "--initial", "start.csv", "-o", name), b"")
            assert_array_equal(self.grid("--ticks", 4, "--initial", name), whole)
        assert_array_equal(np.load(self.folder / "half.NPY"),
                           np.loadtxt(self.folder / "half.csv", delimiter=","))

    def test_the_picture_has_row_0_at_the_bottom_and_saturates(self):
        self.put("a.json", {"field": {"width": 2, "height": 2, "initial": [5, 500, 0, 0.1]}})
        self.data("field", "a.json", "--ticks", 0, "-o", "a.png")
        with Image.open(self.folder / "a.png") as picture:
            light = np.asarray(picture.convert("L"))
        self.assertTrue(light[0, 0] < light[0, -1] < light[-1, 0] == light[-1, -1])

    def test_a_grid_of_the_wrong_size_is_refused(self):
        self.put("small.csv", "1,2\n")
        self.assert_fails(1, "field --ticks 1 --initial small.csv".split(), "small.csv", "40")

    def test_every_host_gives_the_same_grid(self):
        self.put("a.json", {"field": {"width": 301, "height": 257, "spacing": 0.1, "wind": [0.1, -0.2]},
                            "systems": [{"effect": {"preset": "sparks", "deposit": 0.1},
                                         "carrier": True}]})
        self.assert_same_on_every_host("field", "a.json", "--ticks", 40)


if __name__ == "__main__":
    unittest.main()
