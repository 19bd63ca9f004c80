"""`sample` against the formulas of the model."""

import math
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from program import ProgramTest

COLUMNS = "slot,life,age,lifetime,x,y,vx,vy,width,height,rotation,r,g,b,a,emitter,frame".split(",")
ONE = {"emission": {"burst": 1}, "direction": [1, 0]}


class Sample(ProgramTest):
    def sample(self, effect, time, *options):
        lines = self.text("sample", self.put("a.json", effect), "--at", repr(time),
                          *options).splitlines()
        self.assertEqual(lines[0].split(","), COLUMNS)
        rows = np.array([line.split(",") for line in lines[1:]], float).reshape(-1, len(COLUMNS))
        return dict(zip(COLUMNS, rows.T))

    def test_every_column(self):
        row = self.sample({
            **ONE, "lifetime": 4, "speed": 10, "friction": 2, "gravity": [0, -3],
            "spawn_offset": [1, 2], "size_over_lifetime": [[1, 2], [5, 10]],
            "initial_rotation_degrees": 10, "angular_velocity_degrees": 20, "fade_in_seconds": 2,
            "color_over_lifetime": [[1, 0, 0.5, 1], [0, 1, 0.1, 0.2]]}, 1)
        f = (1 - math.exp(-2)) / 2
        expected = [0, 0, 1, 4, 1 + 10 * f, 2 - 3 * (1 - f) / 2, 10 * math.exp(-2), -3 * f, 2, 4,
                    30, 0.75, 0.25, 0.4, 0.4]
        assert_allclose([row[name][0] for name in COLUMNS], [*expected, 0, 0], rtol=1e-5)

    def test_rows_are_oldest_first_with_their_slots_and_lives(self):
        rows = self.sample({"emission": {"rate": 3}}, 2.5)
        assert_array_equal(rows["slot"], [2, 0, 1])
        assert_array_equal(rows["life"], [1, 2, 2])
        assert_allclose(rows["age"], 2.5 - np.array([5, 6, 7]) / 3, rtol=1e-6)

    def test_a_slow_rate_is_visible_only_after_each_birth(self):
        for time, count in [(0, 1), (0.99, 1), (1, 0), (4.99, 0), (5, 1), (6, 0)]:
            self.assertEqual(len(self.sample({"emission": {"rate": 0.2}}, time)["x"]), count)

    def test_a_particle_is_drawn_in_the_step_in_which_it_dies(self):
        rows = self.sample({"emission": {"rate": 60}, "lifetime": 0.016666}, 1, "--alpha", "0.5")
        assert_allclose(rows["age"], [1 / 120], rtol=1e-5)

    def test_an_arrow_keeps_its_facing_in_the_ground(self):
        arrow = {"emission": {"burst": 1}, "lifetime": 9, "spawn_offset": [0, 2], "speed": 3,
                 "gravity": [0, -10], "face_direction": True,
                 "ground": {"y": 0, "restitution": 0, "grip": 1}}
        for time in (0.99, 1.01):
            assert_allclose(self.sample(arrow, time)["rotation"], [-90], atol=1e-3)

    def test_a_prewarmed_effect_appears_whole_when_its_delay_ends(self):
        effect = {"emission": {"rate": 100}, "lifetime": 2, "prewarm": True, "delay_seconds": 1}
        for time, count in [(0.999, 0), (1, 200)]:
            self.assertEqual(len(self.sample(effect, time)["x"]), count)

    def test_the_clock_is_fine_after_thirty_days_and_three_centuries(self):
        effect = {"emission": {"rate": 1}, "speed": 1}
        for start in [30 * 86400, 9e9]:
            before, after = (self.sample(effect, start + 0.5 + step) for step in (0, 1 / 60))
            assert_allclose(after["y"] - before["y"], [1 / 60], atol=1e-4)
            assert_array_equal(after["life"], [start])

    def test_prewarm_equals_running(self):
        path = self.put("path.csv", "0,50,30\n")
        for space in ["local", "world"]:
            effect = {"emission": {"rate": 20}, "lifetime": 2, "speed": [1, 3],
                      "simulation_space": space}
            warmed = self.sample({**effect, "prewarm": True}, 0, "--path", path)
            assert_array_equal(warmed["x"], [50] * 40)
            assert_array_equal(warmed["y"], self.sample(effect, 2, "--path", path)["y"])

    def test_a_fast_emitter_leaves_a_line_in_world_space_only(self):
        path = self.put("path.csv", "t,x,y\n0,0,0\n10,6000,0\n")
        effect = {"emission": {"rate": 600}, "simulation_space": "world"}
        assert_allclose(self.sample(effect, 3.005, "--path", path)["x"], np.arange(1204, 1804),
                        atol=1e-3)
        local = self.sample({**effect, "simulation_space": "local"}, 3.005, "--path", path)
        assert_allclose(local["x"], [1803] * 600)

    def test_the_path_is_read_at_the_fixed_updates_however_late(self):
        rng = np.random.default_rng(1)
        for start in [0, 1e6]:
            times, xs = start + np.linspace(0, 4, 777), rng.uniform(-9, 9, 777)
            self.put("path.csv", "".join(f"{t:.17g},{x:.17g},0\n" for t, x in zip(times, xs)))
            rows = self.sample({"emission": {"rate": 250}, "simulation_space": "world"},
                               start + 3.01, "--path", "path.csv")
            updates = np.append(np.arange(181) / 60, 3.01)
            emitter = np.interp(start + updates, times, xs)
            assert_allclose(rows["x"], np.interp(np.arange(503, 753) / 250, updates, emitter),
                            atol=1e-4)

    def test_alpha_blends_the_last_sixtieth_of_a_second(self):
        effect = {**ONE, "lifetime": 9, "gravity": [7200, 0], "angular_velocity_degrees": 270 * 60}
        for time in [1 / 60, 0.11]:
            row = self.sample(effect, time, "--alpha", 0.25)
            assert_allclose(row["x"], [3600 * (0.75 * (time - 1 / 60) ** 2 + 0.25 * time ** 2)],
                            rtol=1e-5)
        assert_allclose(self.sample(effect, 1 / 60, "--alpha", 0.5)["rotation"], [135], rtol=1e-5)

    def test_alpha_within_the_first_step_never_goes_before_the_start(self):
        for time, alpha, x in [(0, 0.5, 0), (1 / 120, 0.25, 0), (1 / 120, 0.75, 0.25)]:
            row = self.sample({**ONE, "speed": 60}, time, "--alpha", alpha)
            assert_allclose(row["x"], [x], atol=1e-5)

    def test_alpha_on_a_moving_emitter_does_not_shake(self):
        path = self.put("path.csv", "0,0,0\n10,600,0\n")
        for space, x in [("world", 0), ("local", 29.5)]:
            row = self.sample({**ONE, "simulation_space": space}, 0.5, "--alpha", 0.5, "--path", path)
            assert_allclose(row["x"], [x], atol=1e-4)

    def test_a_reused_slot_does_not_flash(self):
        effect = {"emission": {"rate": 1}, "speed": 10, "size_over_lifetime": [[1, 1], [5, 5]]}
        row = self.sample(effect, 1.005, "--alpha", 0.5)
        age = 1.005 - 1 / 120
        assert_allclose([row["y"], row["width"]], [[10 * age], [1 + 4 * age]], atol=1e-4)
        row = self.sample(effect, 1.005, "--alpha", 0.85)
        assert_allclose([row["y"], row["width"]], [[0.025], [1.01]], atol=1e-4)

    def test_facing_holds_when_stopped(self):
        effect = {**ONE, "direction": [1, math.sqrt(3)], "face_direction": True, "speed": 1,
                  "friction": 50, "lifetime": 30}
        assert_allclose(self.sample(effect, 29)["rotation"], [60], atol=1e-3)

    def test_seeds_take_64_bits_and_default_to_0(self):
        def rows(*options):
            return self.data("sample", "smoke", "--at", 1, *options)

        self.assertEqual(rows(), rows("--seed", 0))
        self.assertEqual(len({rows("--seed", n) for n in [0, 2**32, 2**64 - 2, 2**64 - 1]}), 4)

    def test_a_broken_path_names_its_line(self):
        self.put("path.csv", "t,x,y\n0,0,0\n1,a,0\n")
        self.assert_fails(1, "sample smoke --at 1 --path path.csv".split(), "path.csv: line 3")

    def test_every_host_gives_the_same_rows(self):
        path = self.put("path.csv", "0,0,0\n1,5,3\n3,-2,1\n")
        for preset in ["fountain", "confetti", "rain"]:
            self.assert_same_on_every_host("sample", preset, "--at", 1.23, "--alpha", 0.3,
                                           "--path", path, "--set", "simulation_space=world")


if __name__ == "__main__":
    unittest.main()
