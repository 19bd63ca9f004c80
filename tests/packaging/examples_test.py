"""The examples, as their reader would run them."""

import subprocess
import unittest

import numpy as np
from consumer import BUILD, ROOT, check_core_example, run
from desktop import Desktop, Window

EXAMPLES = BUILD / "docs/examples"
BACKGROUND = (8, 10, 22)


class ExampleWindow(Window):
    def __init__(self, desktop, name, *arguments):
        self.desktop = desktop
        # Mesa keeps memory until the process ends.
        environment = {**desktop.environment, "LSAN_OPTIONS": "detect_leaks=0"}
        self.process = subprocess.Popen([EXAMPLES / name, *arguments], env=environment, text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def blue(pixels):
    return (pixels[..., 2] > 120) & (pixels[..., 2] > pixels[..., 0] + 40)


def orange(pixels):
    return (pixels[..., 0] > 120) & (pixels[..., 0] > pixels[..., 2] + 60)


def extent(mask, axis):
    """How many columns (axis 0) or rows (axis 1) the mask touches."""
    return mask.any(axis=axis).sum()


class Console(unittest.TestCase):
    def test_core(self):
        check_core_example(EXAMPLES / "core")
        self.assertLess(len((ROOT / "docs/examples/core.c").read_text().splitlines()), 40)

    def test_rollback(self):
        rows = [(line[:19].strip(), line[19:35], line[35:].strip())
                for line in run(EXAMPLES / "rollback").splitlines()]
        self.assertEqual([(who, checksum == rows[0][1], verdict) for who, checksum, verdict in rows],
                         [("host", True, "in sync"), ("guest, guessing", False, "out of sync"),
                          ("guest, rolled back", True, "in sync"), ("late joiner", True, "in sync")])


class Windowed(unittest.TestCase):
    def open(self, name, *arguments):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        window = ExampleWindow(desktop, name, *arguments)
        self.addCleanup(window.kill)
        window.find()
        return window

    def test_the_ship_leaves_a_trail_steers_and_fires(self):
        window = self.open("game")
        pixels = window.wait_for_pixels(lambda p: extent(blue(p), 0) > 200, "a trail")
        self.assertLess(extent(blue(pixels), 1), 120)
        self.assertEqual(tuple(pixels[0, 0]), BACKGROUND)
        self.assertFalse(orange(pixels).any())

        window.xdotool("keydown", "Left")
        window.wait_for_pixels(lambda p: extent(blue(p), 1) > 140, "a turn")

        def explodes(pixels):
            window.press("space")
            return orange(pixels).sum() > 3000
        window.wait_for_pixels(explodes, "an explosion")
        window.wait_for_pixels(lambda p: not orange(p).any(), "its end")
        window.press("Escape")
        window.finish()

    def test_opengl_draws_a_fountain_the_right_way_up(self):
        window = self.open("opengl")
        pixels = window.wait_for_pixels(lambda p: extent(blue(p), 0) > 300, "a full fountain")
        self.assertEqual(tuple(pixels[0, 0]), BACKGROUND)
        rows, columns = np.nonzero(blue(pixels))
        self.assertAlmostEqual(columns.mean(), 480, delta=25)
        # At 48 pixels a unit, thrown up at 8 to 11 units a second against a gravity of 10.
        self.assertTrue(312 - 6.5 * 48 < rows.min() < 312 - 4 * 48, rows.min())
        self.assertLess(rows.mean(), 312)
        window.press("Escape")
        window.finish()

    def test_opengl_refuses_an_unknown_preset(self):
        result = run(EXAMPLES / "opengl", "nothing", check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn("no such preset", result.stderr)


if __name__ == "__main__":
    unittest.main()
