"""The examples, as their reader would run them."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from consumer import BUILD, ROOT, check_core_example, run
from desktop import Desktop, Window, wait_for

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


def green(pixels):
    return (pixels[..., 1] > 180) & (pixels[..., 1] > pixels[..., [0, 2]].max(axis=-1) + 70)


def magenta(pixels):
    return pixels[..., [0, 2]].min(axis=-1) > pixels[..., 1] + 120


def reading(window, pattern):
    """A number in the window's title."""
    return int(re.search(pattern, window.xdotool("getwindowname", window.id))[1])


def feet(pixels):
    """The row below the hero."""
    return np.nonzero(green(pixels).any(axis=1))[0].max(initial=0) + 1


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

    def test_the_hero_walks_jumps_is_rained_on_and_gets_the_coins(self):
        # The view has 40 pixels a unit. The ground's top is row 540, and the one-way ledge's 420.
        window = self.open("game")
        pixels = window.wait_for_pixels(lambda p: orange(p)[500:540, :720].sum() > 20 and blue(p)[525:540].any(),
                                        "sparks and rain at the foot of the steps")
        self.assertEqual(tuple(np.median(pixels[:200], axis=(0, 1))), BACKGROUND)
        # A drop lands at 23 units a second, when its streak reaches 21 pixels beyond its centre.
        self.assertFalse((blue(pixels) | orange(pixels))[563:].any())

        window.xdotool("keydown", "Up")
        window.wait_for_pixels(lambda p: feet(p) < 410, "a jump through the ledge")
        window.xdotool("keyup", "Up")
        window.wait_for_pixels(lambda p: abs(feet(p) - 420) <= 1, "a landing on it")
        wait_for(lambda: re.search(r"hit [1-9]\d+ times", window.xdotool("getwindowname", window.id)), "hits")

        window.press("space")
        wait_for(lambda: " 12 coins" in window.xdotool("getwindowname", window.id), "the coins")
        window.xdotool("keydown", "Right")
        window.wait_for_pixels(lambda p: abs(feet(p) - 540) <= 1 and green(p)[:, 716:720].any(),
                               "a walk as far as the steps")
        window.press("Escape")
        window.finish()

    def test_the_shooter_fights_turns_reloads_and_lowers_its_quality(self):
        art = Path(self.enterContext(tempfile.TemporaryDirectory())) / "art"
        shutil.copytree(ROOT / "docs/examples/shooter/art", art)
        window = self.open("shooter", art)

        def joints(pixels):
            """How many columns of the screen are a joint between the floor's tiles."""
            return ((pixels == (0x27, 0x2b, 0x38)).all(axis=-1).mean(axis=0) > 0.7).sum()

        window.wait_for_pixels(lambda p: joints(p) > 30, "an upright floor")
        window.xdotool("keydown", "Left")
        window.wait_for_pixels(lambda p: joints(p) == 0, "a turned one")
        window.xdotool("keyup", "Left", "keydown", "s")
        rows, columns = np.mgrid[:600, :960]
        ring = abs(np.hypot(columns - 480, rows - 300) - 2.4 * 32) < 8
        window.wait_for_pixels(lambda p: (p[ring][:, 2] > 200).mean() > 0.3, "the sword's arc")
        window.xdotool("keyup", "s", "keydown", "space")
        wait_for(lambda: reading(window, r"(\d+) kills") >= 4, "kills")
        window.wait_for_pixels(lambda p: green(p).sum() > 200, "gems")
        window.press("p")
        window.wait_for_title("paused")
        # The eight effects have 24 emitters between them, and two teams recolour some of the sprites.
        self.assertLess(reading(window, r"(\d+) draws"), 30)

        full = window.pixels()
        window.press("q")
        window.wait_for_pixels(lambda p: (p != full).any(), "fewer particles")
        window.press("q")
        window.wait_for_pixels(lambda p: (p == full).all(), "all of them again")

        self.assertFalse(magenta(full).any())
        scorch = (art / "scorch.json").read_text()
        (art / "scorch.json").write_text(scorch[:40])
        window.press("F5")
        self.assertIn("scorch.json", window.process.stderr.readline())
        (art / "scorch.json").write_text(scorch.replace("multiply", "additive").replace("#b08c74", "#ff00ff"))
        window.press("F5")
        window.wait_for_pixels(lambda p: magenta(p).sum() > 1000, "the old marks in the new colour")
        window.press("Escape")
        window.finish()

    def test_the_shooter_rewinds_to_the_same_picture(self):
        window = self.open("shooter")

        def tick():
            return reading(window, r"tick (\d+)")

        def play_until(end):
            window.press("p")
            wait_for(lambda: tick() > end, "more of the game")
            window.press("p")
            window.wait_for_title("paused")

        def rewind_to(start):
            window.xdotool("keydown", "BackSpace")
            wait_for(lambda: tick() == start, "the oldest snapshot")
            window.xdotool("keyup", "BackSpace")

        window.xdotool("keydown", "space")
        window.press("p")
        play_until(420)
        oldest = tick() - 300
        rewind_to(oldest)
        self.assertGreater(reading(window, r"(\d+) effects"), 0)
        first = window.pixels()
        play_until(oldest + 20)
        self.assertTrue((window.pixels() != first).any())
        rewind_to(oldest)
        window.wait_for_pixels(lambda p: (p == first).all(), "the same picture")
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
