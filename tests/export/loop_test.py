"""`--loop`: the frame after the last is the first, and nothing jumps on the way."""

import unittest

import numpy as np
from numpy.testing import assert_allclose

from exports import SQUARE, VIEW, ExportTest

LOOK = ["--loop", "--size", "60x39", "--view", "-10,-6.5,10,6.5", "--background", "#000000"]
BALLS = {"simulation_space": "world", "emission": {"rate": 10}, "lifetime": 2, "speed": [1, 3],
         "gravity": [0, -12], "direction_spread_degrees": 90, "collide": {}}


class Loop(ExportTest):
    def assert_closes(self, effect, seconds, *more):
        options = [*LOOK, "--duration", seconds, *more]
        first = self.sheet(effect, "8x3", *options)
        assert_allclose(self.sheet(effect, "8x3", *options, "--at", seconds), first, atol=2)
        return first

    def test_every_built_in_effect_repeats(self):
        for effect in self.text("list", "--all").split():
            for seconds in [0.7, 3]:
                with self.subTest((effect, seconds)):
                    self.assert_closes(effect, seconds)

    def test_slow_scenery_neither_jumps_nor_piles_up(self):
        for effect in ["galaxy", "summoning", "portal", "aquarium"]:
            with self.subTest(effect):
                frames = self.sheet(effect, "8x6", *LOOK, "--duration", 1.3)[..., :3]
                changes = np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=(1, 2, 3))
                self.assertLess(changes.max(), 2 * np.median(changes))
                unlooped = self.sheet(effect, "8x6", *LOOK[1:], "--at", 9)[..., :3]
                assert_allclose(frames.mean(), unlooped.mean(), rtol=0.15)

    def test_still_scenery_stays_exactly_one_copy(self):
        glass = {**SQUARE, "color_over_lifetime": [1, 1, 1, 0.5]}
        for scenery in [{"emission": {"rate": 1}}, {"lifetime": 60, "loop_seconds": 60},
                        {"loop_seconds": 1, "delay_seconds": 0.3}]:
            for seconds in [0.3, 1.4, 2.6]:
                with self.subTest((scenery, seconds)):
                    frames = self.sheet({**glass, **scenery}, "6x4", "--loop", *VIEW,
                                        "--duration", seconds)
                    self.assertEqual(set(frames[:, 32, 32, 3]), {128})

    def test_a_premultiplied_glow_is_fitted_and_dissolves_as_an_additive_one(self):
        slow = {**SQUARE, "lifetime": 60, "loop_seconds": 60, "speed": 0.01}
        frames = [self.sheet({**slow, "blend": blend, "color_over_lifetime": [0.5, 0.5, 0.5, alpha]},
                             "6x4", "--loop", "--size", "32x32", "--duration", 1, "--background", "#000000")
                  for blend, alpha in (("additive", 1), ("premultiplied", 0))]
        self.assertIn("dissolves", self.notes)
        assert_allclose(frames[1][:, 16, 16, 0], 128, atol=2)
        assert_allclose(frames[1], frames[0], atol=2)

    def test_children_delays_and_repeats(self):
        self.assert_closes({"emitters": [
            {"name": "shell", "emission": {"burst": 2}, "repeat": {"interval_seconds": 0.45},
             "delay_seconds": 3.3, "speed": [2, 5], "loop_seconds": 0.9},
            {"on_death": "shell", "emission": {"burst": 5}, "delay_seconds": 0.2, "speed": 2,
             "direction_spread_degrees": 360, "loop_seconds": 0.9},
            {"follow": "shell", "emission": {"rate": 7}},
            {"emission": {"rate": 3}, "duration_seconds": 5, "speed": 3}]}, 1)
        self.assertIn('"shell" fires every 0.5 s instead of 0.45', self.notes)
        self.assertIn("without end", self.notes)

    def in_world(self, **lift):
        lift = {"name": "lift", "line": [-6, -3, 6, -3, 0.5],
                "path": [[0, 0, 0], [0.75, 0, 2], [1.5, 0, 0]], **lift}
        return ["--world", self.put("world.json", {"world": {"colliders": [lift]}})]

    def test_a_world_that_repeats_sets_the_duration_and_closes(self):
        world = self.in_world(repeat_seconds=1.5)
        self.assert_closes(BALLS, 3, *world)
        self.assertEqual(self.notes, "")
        self.sheet(BALLS, "8x3", *LOOK, *world)
        self.assertEqual(sum(frame["duration"] for frame in self.description["frames"].values()),
                         3000)

    def test_it_names_what_in_the_world_makes_it_jump(self):
        for lift, seconds, words in [({"repeat_seconds": 1.5}, 2, "repeats every 1.5 s"),
                                     ({}, 3, "has no repeat_seconds")]:
            self.sheet(BALLS, "8x3", *LOOK, "--duration", seconds, *self.in_world(**lift))
            self.assertIn('it will jump, because the line "lift"', self.notes)
            self.assertIn(words, self.notes)
        self.assert_closes(BALLS, 2, *self.in_world(layers=0, color=[0, 0, 0, 0]))
        self.assertEqual(self.notes, "")
        self.sheet(BALLS, "8x3", *LOOK, "--duration", 1.01, *self.in_world(path=[[0, 0, 0]]))
        self.assertIn("steps of 1/60 s", self.notes)

    def test_it_says_what_it_adjusted_and_only_then(self):
        self.assert_closes({"emission": {"rate": 10.3}, "speed": 3}, 1)
        self.assertIn("rate of 10 instead of 10.3", self.notes)
        self.assert_closes({"emission": {"rate": 10}, "speed": 3}, 1)
        self.assertEqual(self.notes, "")

    def test_a_path_repeats_too(self):
        self.put("round.csv", "t,x,y\n0,-5,0\n0.5,5,3\n1,-5,0\n")
        for emission in [{"rate": 20}, {"per_unit": 2, "slots": 200}]:
            trail = {"emission": emission, "simulation_space": "world", "lifetime": 1.7}
            self.assertGreater(self.assert_closes(trail, 1, "--path", "round.csv")[0, ..., 0].sum(), 0)
            self.assertNotIn("jumps", self.notes)
        self.assert_closes(trail, 0.6, "--path", "round.csv")
        self.assertIn("jumps", self.notes)


if __name__ == "__main__":
    unittest.main()
