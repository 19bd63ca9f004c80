"""Each format's frames and timing."""

import json
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from exports import SQUARE, VIEW, ExportTest

TIMING = ["--at", 1, "--duration", 0.4, "--fps", 25]


class Formats(ExportTest):
    def single(self, source, time, *options):
        self.export(source, "one.png", "--at", time, *options)
        return self.still("one.png")

    def test_every_lossless_format_holds_the_single_pictures(self):
        self.put("path.csv", "t,x,y\n0,-6,0\n1,0,3\n2,6,-3\n")
        by_distance = self.put("trail.json", {"emission": {"per_unit": 5, "slots": 99},
                                              "simulation_space": "world"})
        look = [*VIEW, "--background", "#203040", "--seed", 7]
        scene = self.put("scene.json", {"systems": [{"effect": "fountain", "carrier": True}]})
        for source, *more in [["campfire"], [scene], [by_distance, "--path", "path.csv"],
                              ["sparks", "--path", "path.csv", "--set", "simulation_space=world"]]:
            with self.subTest(source):
                expected = [self.single(source, 1 + i / 25, *look, *more) for i in range(10)]
                assert_allclose(self.sheet(source, "4x3", *TIMING, *look, *more), expected, atol=1)
                self.export(source, "f%02d.png", *TIMING, *look, *more)
                assert_allclose([self.still(f"f{i:02}.png") for i in range(10)], expected, atol=1)
                self.assertEqual(len(list(self.folder.glob("f*.png"))), 10)
                self.export(source, "a.webp", "--quality", 100, *TIMING, *look, *more)
                assert_allclose(list(self.animation("a.webp"))[0], expected, atol=1)

    def test_a_sheet_is_described_in_texture_packers_format(self):
        self.sheet(SQUARE, "3x2", "--size", "40x20", "--view", "-2,-1,6,3", "--padding", 5,
                   "--duration", 0.5, "--fps", 8)
        self.assertEqual(list(self.description["frames"]), [f"sheet_00{i}" for i in range(4)])
        self.assertEqual(self.description["frames"]["sheet_003"], {
            "frame": {"x": 0, "y": 25, "w": 40, "h": 20}, "rotated": False, "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 40, "h": 20},
            "sourceSize": {"w": 40, "h": 20}, "pivot": {"x": 0.25, "y": 0.75},
            "anchor": {"x": 0.25, "y": 0.75}, "duration": 125})
        self.assertEqual(self.description["meta"]["size"], {"w": 130, "h": 45})
        self.assertEqual(self.description["meta"]["pixelsPerUnit"], 5)
        pixels = self.still("sheet.png")
        self.assertEqual(pixels.shape, (45, 130, 4))
        self.assertFalse(pixels[20:25].any() or pixels[:, 40:45].any() or pixels[25:, 40:].any())

    def test_odd_names_are_safe(self):
        self.export(SQUARE, 'a"\\é %s.png', "--sheet", "1x1", *VIEW)
        description = json.loads((self.folder / 'a"\\é %s.json').read_text("utf-8"))
        self.assertEqual(description["meta"]["image"], 'a"\\é %s.png')
        (self.folder / "%s%d").mkdir()
        self.export(SQUARE, "%s%d/100%%_%d.png", "--fps", 2, *VIEW)
        self.assertCountEqual([path.name for path in (self.folder / "%s%d").iterdir()],
                              ["100%_0.png", "100%_1.png"])

    def test_a_bursts_duration_is_its_own(self):
        self.sheet({**SQUARE, "lifetime": 1.5, "delay_seconds": 0.5}, "4x2", *VIEW)
        self.assertEqual([f["duration"] for f in self.description["frames"].values()], [250] * 8)
        self.sheet(SQUARE, "2x2", "--fps", 10, *VIEW)
        self.assertIn("full after 0.4 s", self.notes)

    def test_webp_keeps_equal_frames_and_does_not_drift(self):
        self.export(SQUARE, "a.webp", "--background", "transparent", *VIEW)
        frames, durations = self.animation("a.webp")
        self.assertEqual(durations, (33, 34, 33) * 10)
        self.assertEqual((frames[-1][0, 0, 3], frames[-1][32, 32, 3]), (0, 255))

    def test_gif_delays_are_hundredths_at_the_true_speed(self):
        mover = {**SQUARE, "direction": [1, 0], "speed": 5, "lifetime": 9}
        for fps, delay in [(25, 40), (30, 30), (60, 20), (200, 20)]:
            with self.subTest(fps):
                notes = self.export(mover, "a.gif", "--fps", fps, "--duration", 1.2, *VIEW)
                self.assertEqual("hundredths" in notes, fps != 25)
                frames, durations = self.animation("a.gif")
                self.assertEqual(durations, (delay,) * (1200 // delay))
                lit = np.flatnonzero(frames[600 // delay][32, :, 0] > 128)
                assert_allclose(lit.mean() + 0.5, 32 + 4 * 5 * 0.6, atol=0.5)

    def test_a_clear_gif_leaves_no_trail(self):
        self.export({**SQUARE, "direction": [1, 0], "speed": 6}, "a.gif", *VIEW,
                    "--background", "transparent")
        last = list(self.animation("a.gif"))[0][-1]
        self.assertEqual((last[32, 32, 3], last[32, 55, 3]), (0, 255))

    def test_gif_and_lossy_webp_are_true_to_the_colours(self):
        look = ["--size", "160x160", "--view", "-8,-8,8,8", "--background", "#102030"]
        expected = self.single("portal", 1.2, *look)
        for name in ["a.webp", "a.gif"]:
            self.export("portal", name, *TIMING, *look)
            frame = list(self.animation(name))[0][5]
            block_errors = (frame - expected).reshape(20, 8, 20, 8, 4).mean(axis=(1, 3))
            self.assertLess(np.abs(block_errors).mean(), 1, name)
        assert_array_equal(frame[0, 0], [16, 32, 48, 255])

    def test_no_host_changes_a_byte(self):
        files = set()
        for env in [{"SILLAGE_SIMD": "scalar", "SILLAGE_THREADS": "1"}, {"SILLAGE_THREADS": "3"}]:
            self.data("render", "rocket", "--sheet", "3x3", "-o", "a.png", env=env)
            files.add((self.folder / "a.png").read_bytes())
        self.assertEqual(len(files), 1)


if __name__ == "__main__":
    unittest.main()
