"""The real window, driven as a person would drive it."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import PATIENCE_SECONDS, PROGRAM, Desktop, Window, wait_for, without_display

# At this size a world unit is 40 pixels, and the origin is at (400, 260).
SIZE = "800x520"

# Still, red and long-lived, so that no result depends on how fast the machine is.
PAINT = {
    "name": "paint",
    "emission": {"rate": 600},
    "lifetime": [60, 60],
    "size_over_lifetime": [[0.4, 0.4], [0.4, 0.4]],
    "color_over_lifetime": [[1, 0, 0, 1], [1, 0, 0, 1]],
}


def red(pixels):
    return (pixels[..., 0] > 150) & (pixels[..., 1] < 70) & (pixels[..., 2] < 70)


def red_at(pixels, x, y):
    return red(pixels)[y - 6:y + 7, x - 6:x + 7].any()


def red_span(pixels):
    columns = np.flatnonzero(red(pixels).any(axis=0))
    return columns[0], columns[-1]


class WindowCase(unittest.TestCase):
    renderer = "auto"

    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop(24)
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *arguments, size=SIZE):
        window = Window(self.desktop, self.directory, "--size", size, "--renderer", self.renderer,
                        "--stats", *arguments)
        self.addCleanup(window.kill)
        return window

    def open(self, *arguments):
        window = self.start(*arguments)
        window.find()
        return window

    def open_effect(self, effect, x=-5):
        scene = {"systems": [{"effect": effect, "position": [x, 0]}]}
        (self.directory / "scene.json").write_text(json.dumps(scene))
        return self.open("scene.json")

    def quit(self, window):
        window.press("Escape")
        return window.finish()

    def drag(self, window, start, end, y):
        window.point_at(start, y)
        window.xdotool("mousedown", 1)
        window.wait_for_pixels(lambda pixels: red_at(pixels, start, y), "paint under the pointer")
        for x in np.linspace(start, end, 9, dtype=int)[1:]:
            window.point_at(x, y)
        window.xdotool("mouseup", 1)
        return window.wait_for_pixels(lambda pixels: red_at(pixels, end, y), "the drag's end")


class BothRenderers:
    def test_world_leaves_a_trail_and_local_does_not(self):
        window = self.open_effect(PAINT)
        window.wait_for_title("paint - LOCAL")
        first, last = red_span(self.drag(window, 200, 600, 260))
        self.assertGreater(first, 575)
        self.assertLess(last, 615)

        window.press("Tab", "r")
        window.wait_for_title("paint - WORLD")
        pixels = self.drag(window, 600, 200, 260)
        for x in range(200, 601, 50):
            self.assertTrue(red(pixels)[250:270, x - 25:x + 25].any(), f"no trail at {x}")
        self.assertEqual(self.quit(window)["renderer"], self.renderer)

    def test_the_wind_carries_the_particles_until_w(self):
        window = self.open_effect({**PAINT, "lifetime": 1, "speed": 0.01}, x=0)
        window.point_at(500, 180)
        window.xdotool("mousedown", 3)
        window.point_at(340, 180)
        window.xdotool("mouseup", 3)

        # The paint lives a second, in which the wind goes the length of the drag.
        def is_carried(pixels):
            return red_at(pixels, 250, 260) and 228 < red_span(pixels)[0]
        window.wait_for_pixels(is_carried, "paint as far as the arrow is long")
        window.press("w")
        window.wait_for_pixels(lambda pixels: red_span(pixels)[0] > 385, "paint that stays")
        window.press("w")
        window.wait_for_pixels(is_carried, "paint that is carried again")
        self.quit(window)

    def test_paint_lands_on_a_collider_and_stays_in_world(self):
        paint = {**PAINT, "simulation_space": "world", "gravity": [0, -30],
                 "collide": {"restitution": 0}}
        ledge = {"rect": [-3, -2, 3, -1], "color": [0, 1, 0, 1]}
        scene = {"systems": [{"effect": paint, "position": [0, 2]}],
                 "world": {"colliders": [ledge]}}
        (self.directory / "scene.json").write_text(json.dumps(scene))
        window = self.open("scene.json")
        window.press("Tab", "c")
        window.wait_for_pixels(lambda pixels: red(pixels)[302, 400], "paint over the ledge")
        window.press("space")
        window.wait_for_title("paint - WORLD - paused")
        pixels = window.pixels()
        green = (pixels == (0, 255, 0)).all(axis=2)
        self.assertTrue(green[310:340, 280:520].all() and green[300:340, 280:390].all())
        self.assertFalse(green[:300].any() or green[340:].any() or green[:, :280].any())
        self.assertFalse(red(pixels)[310:].any())
        self.quit(window)

    def test_the_chosen_space_stays_while_presets_change(self):
        window = self.open()
        window.wait_for_title("default - WORLD")
        names = self.desktop.run(PROGRAM, "list", "--all").decode().split()
        for keys, title in [(["Right"], "shotgun - WORLD"), (["Tab", "8"], "fountain - LOCAL"),
                            (["0", "Right"], "rain - LOCAL"),
                            (["Right"] * 3, f"{names[13]} - LOCAL"),
                            (["1", "Left"], f"{names[-1]} - LOCAL"),
                            (["c"], f"{names[-1]} - LOCAL and WORLD")]:
            window.press(*keys)
            window.wait_for_title(title)
        self.quit(window)

    def test_paused_frames_are_identical_and_screenshots_never_overwrite(self):
        taken = self.directory / "sillage-001.png"
        taken.write_text("mine")
        window = self.open()
        moving = window.pixels()
        window.wait_for_pixels(lambda pixels: (pixels != moving).any(), "movement")
        window.press("space")
        window.wait_for_title("paused")
        paused = window.pixels()
        window.press("h")
        window.wait_for_pixels(lambda pixels: (pixels != paused).mean() > 0.2, "the help")
        window.press("h")
        window.wait_for_pixels(lambda pixels: (pixels == paused).all(), "the same frame again")

        window.press("F12", "F12", "period", "F12")
        self.quit(window)
        shots = [np.asarray(Image.open(self.directory / f"sillage-00{number}.png").convert("RGB"))
                 for number in (2, 3, 4)]
        self.assertEqual(taken.read_text(), "mine")
        np.testing.assert_array_equal(shots[0], paused)
        np.testing.assert_array_equal(shots[1], paused)
        self.assertTrue((shots[2] != paused).any())

    def test_a_sprite_with_black_clear_texels_has_no_halo(self):
        dot = Image.new("RGBA", (5, 5))
        dot.paste((255, 255, 255, 255), (2, 2, 3, 3))
        dot.save(self.directory / "dot.png")
        Image.new("RGBA", (4, 4), "white").save(self.directory / "sheet.png")
        white = {"color_over_lifetime": [[1, 1, 1, 1]] * 2, "lifetime": [900, 900],
                 "emission": {"burst": 1}}
        sheet = {**white, "sprite": "sheet.png", "size_over_lifetime": [[12, 12]] * 2}
        turned = {**white, "sprite": "dot.png", "size_over_lifetime": [[5, 5]] * 2,
                  "initial_rotation_degrees": [30, 30]}
        scene = {"systems": [{"effect": "sparks", "position": [-40, 0]}, {"effect": sheet},
                             {"effect": turned, "layer": 1}]}
        (self.directory / "halo.json").write_text(json.dumps(scene))
        window = self.open("halo.json")
        middle = np.s_[180:340, 320:480]
        pixels = window.wait_for_pixels(lambda pixels: pixels[middle].max() == 255, "the sheet")
        self.assertGreaterEqual(pixels[middle].min(), 254)
        self.quit(window)


class CpuWindow(BothRenderers, WindowCase):
    renderer = "cpu"


class GpuWindow(BothRenderers, WindowCase):
    renderer = "gpu"


class AnyWindow(WindowCase):
    def test_one_drag_serves_both_compared_spaces(self):
        window = self.open_effect({**PAINT, "emission": {"rate": 60}}, x=0)
        window.press("c", "r")
        window.wait_for_title("LOCAL and WORLD")
        pixels = window.wait_for_pixels(lambda pixels: red(pixels)[:, 400:].any(), "two panels")
        rows, columns = np.nonzero(red(pixels)[:, :400])
        x, y = int(columns.mean()), int(rows.mean())
        self.drag(window, x, x + 120, y)
        # The trail's end is born up to a tick after the emitter has arrived.
        pixels = window.wait_for_pixels(lambda pixels: np.ptp(red_span(pixels[:, 400:])) > 115, "a whole trail")
        first, last = red_span(pixels[:, :400])
        self.assertLess(last - first, 15)
        self.quit(window)

    def test_the_renderers_agree(self):
        effect = {**PAINT, "emission": {"burst": 200}, "spawn_rect_size": [12, 5],
                  "size_over_lifetime": [[1, 0.5]] * 2, "initial_rotation_degrees": [0, 360]}
        frames = []
        for self.renderer in ("cpu", "gpu"):
            window = self.open_effect(effect, x=0)
            frames.append(window.wait_for_pixels(lambda pixels: red(pixels).any(), "paint")[100:])
            self.quit(window)
        self.assertLess(np.abs(frames[0] - frames[1]).mean(), 1)

    def test_software_opengl_is_no_gpu_and_frames_are_counted(self):
        stats = self.start("--frames", "5", size="1x1").finish()
        self.assertEqual((stats["renderer"], stats["frames"]), ("cpu", "5"))
        self.assertEqual(list(stats)[1:], ["first_frame_ms", "frames", "fps", "frame_ms_mean",
                                           "frame_ms_p99", "frame_ms_max", "peak_memory_mb",
                                           "ticks", "checksum"])

    def test_the_full_stop_takes_a_step_on_a_french_keyboard(self):
        self.desktop.run("setxkbmap", "fr")
        self.addCleanup(self.desktop.run, "setxkbmap", "us")
        window = self.open_effect(PAINT)
        window.press("space")
        window.wait_for_title("paused")
        before = window.pixels()
        window.press("period")
        window.wait_for_pixels(lambda pixels: (pixels != before).any(), "the next tick")
        self.quit(window)

    def test_a_paused_window_ends_on_sigterm(self):
        window = self.open()
        window.press("space")
        window.wait_for_title("paused")
        window.process.terminate()
        self.assertIn("frames", window.finish())

    def test_without_a_display_the_demo_becomes_a_picture(self):
        result = subprocess.run([PROGRAM], cwd=self.directory, env=without_display(), check=True,
                                capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        [path] = self.directory.glob("*.png")
        [message] = result.stderr.splitlines()
        self.assertIn(path.name, message)
        pixels = np.asarray(Image.open(path).convert("RGB"))
        self.assertEqual(pixels.shape, (720, 1280, 3))
        self.assertGreater(pixels[150:600].max(), 240)

    def test_colours_are_converted_for_a_display_of_16_bits(self):
        self.desktop = Desktop(16, "-fbdir", self.directory)
        self.addCleanup(self.desktop.close)
        window = self.open_effect({**PAINT, "size_over_lifetime": [[4, 4]] * 2})
        pure_red = 0xF800
        screen = self.directory / "Xvfb_screen0"
        wait_for(lambda: (np.fromfile(screen, np.uint16) == pure_red).sum() > 2000, "paint")
        self.quit(window)


class Recordings(WindowCase):
    def replay(self):
        result = subprocess.run([PROGRAM, "replay", "run.silrec"], cwd=self.directory, check=True,
                                env=without_display(), capture_output=True, text=True,
                                timeout=PATIENCE_SECONDS)
        return dict(line.split("=") for line in result.stdout.splitlines()), result.stderr

    def show_replay(self, *arguments):
        window = Window(self.desktop, self.directory, "replay", "run.silrec", "--window",
                        "--size", SIZE, *arguments)
        self.addCleanup(window.kill)
        return window

    def test_a_run_replays_without_its_files_with_and_without_a_window(self):
        Image.new("RGBA", (3, 3), "red").save(self.directory / "dab.png")
        effect = {**PAINT, "sprite": "dab.png", "color_over_lifetime": [[1, 1, 1, 1]] * 2}
        (self.directory / "dab.json").write_text(json.dumps(effect))
        window = self.open("dab.json", "--record", "run.silrec", "--seed", "5")
        self.drag(window, 200, 600, 260)
        window.press("Tab")
        window.wait_for_title("paint - WORLD")
        self.drag(window, 600, 300, 200)
        # Long enough for the replay to be caught on screen.
        size = (self.directory / "run.silrec").stat().st_size
        wait_for(lambda: (self.directory / "run.silrec").stat().st_size > size + 160, "two seconds")
        window.press("8", "r", "space", "period", "period", "Right", "space", "bracketright", "c")
        window.wait_for_title("embers - LOCAL and WORLD")
        live = self.quit(window)
        ending = {key: live[key] for key in ("ticks", "checksum")}
        (self.directory / "dab.png").unlink()
        (self.directory / "dab.json").unlink()
        self.assertEqual(self.replay(), (ending, ""))

        window = self.show_replay()
        window.find()
        window.press("3", "x", "s")
        window.xdotool("mousemove", "--window", window.id, 100, 300, "click", 1)
        window.wait_for_pixels(lambda pixels: red_at(pixels, 300, 200), "the recorded drag")
        self.assertEqual(window.finish(), ending)
        early = self.show_replay("--frames", "2").finish()
        self.assertLess(int(early["ticks"]), int(live["ticks"]))

    def test_a_killed_run_replays_with_a_warning(self):
        window = self.open("--record", "run.silrec")
        opening = int(self.replay()[0]["ticks"])
        wait_for(lambda: int(self.replay()[0]["ticks"]) > opening, "ticks in the file")
        window.press("space")
        window.wait_for_title("paused")
        paused = int(self.replay()[0]["ticks"])
        window.press("period", "period", "period", "8")
        window.wait_for_title("fountain - WORLD - paused")
        window.kill()
        ending, warning = self.replay()
        self.assertEqual(int(ending["ticks"]), paused + 3)
        self.assertIn("cut short", warning)

    def test_a_full_disk_is_an_error(self):
        window = self.start("--record", "/dev/full")
        output, errors = window.process.communicate(timeout=PATIENCE_SECONDS)
        self.assertEqual((window.process.returncode, output), (1, ""))
        self.assertIn("/dev/full: cannot write it: No space left", errors)


if __name__ == "__main__":
    unittest.main()
