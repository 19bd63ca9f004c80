"""pixi emitters whose pool is full before the first particle dies."""

import itertools
import unittest

import numpy as np
from foreign import ForeignTest
from stepping_pixi import Pixi
from stepping_pool import FRAME, step_pool


class PoolsTest(ForeignTest):
    def emitter(self, lifetime, frequency, seconds, cap, **more):
        self.convert(self.put("pool.json", {
            "lifetime": dict(zip(("min", "max"), lifetime)), "frequency": frequency,
            "emitterLifetime": seconds, "maxParticles": cap, "pos": {"x": 0, "y": 0},
            "speed": {"start": 100, "end": 100}, **more}), "--texture", "dot.png")

    def count(self, time, seed=0):
        return self.text("sample", "out.json", "--at", time, "--seed", seed).count("\n") - 1

    def test_until_the_first_death_the_pool_holds_exactly_its_cap(self):
        self.emitter((0.3, 0.3), 0.001, 0.3, 80)
        self.assertEqual([self.count(time) for time in (0.0405, 0.29, 0.39)], [41, 80, 0])
        for lifetime, (frequency, wave), seconds, cap in itertools.product(
                [(0.3, 0.3), (0.25, 1.5), (1, 1.1)], [(0.001, 1), (0.0007, 1), (0.01, 7)],
                [0.15, 0.3, 2, -1], [1, 59]):
            with self.subTest(lifetime=lifetime, frequency=frequency, seconds=seconds, cap=cap):
                self.emitter(lifetime, frequency, seconds, cap, particlesPerWave=wave)
                self.assertEqual(self.count(0.22), cap)

    def test_a_pool_that_fills_in_an_instant_needs_no_more_slots_than_its_cap(self):
        self.emitter((60, 60), 1e-5, 0.3, 500, particlesPerWave=100)
        self.assertIn("slots=500", self.text("check", "out.json"))
        self.assertEqual(self.count(59), 500)

    def test_emitters_that_share_the_births_share_the_cap(self):
        chains = [[{"x": 0, "y": 0}, {"x": length, "y": 0}] for length in (1, 2, 4)]
        for cap in 1, 2, 59, 60:
            self.emitter((0.25, 1.5), 0.001, 0.1, cap, spawnType="polygonalChain", spawnPolygon=chains)
            self.assertEqual(self.count(0.22), cap)

    def test_the_last_wave_is_cut_short_and_nothing_is_lost(self):
        self.emitter((1, 1), 0.1, 0.35, 27, particlesPerWave=10)
        self.assertEqual([self.count(time) for time in (0.05, 0.15, 0.25, 0.9)], [10, 20, 27, 27])
        self.data("import", "pool.json", "--texture", "dot.png", "--strict", "-o", "out.json")

    def test_with_one_lifetime_the_pool_stays_full_and_no_fuller(self):
        self.emitter((0.3, 0.3), 0.001, -1, 80)
        for time in [*np.arange(0.1, 1, 0.023), *np.arange(100, 100.3, 0.023)]:
            self.assertTrue(72 <= self.count(time) <= 80, time)

    def test_the_count_follows_the_stepping_simulation(self):
        """Within 15% of the cap. The runtime refills a place up to a frame early, so after the
        emitter's end a count may be that of a frame or two later."""
        cap, runs = 300, 8
        for lifetime, (frequency, wave), seconds in itertools.product(
                [(1, 1), (0.95, 1.05), (0.8, 1.2), (0.25, 1.5)], [(0.0005, 1), (0.02, 31)],
                [0.3, 1.5, 3.6, -1]):
            self.emitter(lifetime, frequency, seconds, cap, particlesPerWave=wave)
            frames = list(range(29, 330, 37))
            pools = step_pool(Pixi(self.folder / "pool.json"), np.random.default_rng(1), runs,
                              [each for frame in frames for each in (frame - 2, frame)])
            for frame, before, pool in zip(frames, pools[::2], pools[1::2]):
                low, high = sorted((len(before.age) / runs, len(pool.age) / runs))
                with self.subTest(lifetime=lifetime, wave=wave, seconds=seconds, frame=frame):
                    count = self.count(frame * FRAME)
                    self.assertTrue(low - 0.15 * cap <= count <= high + 0.15 * cap, (low, count, high))


if __name__ == "__main__":
    unittest.main()
