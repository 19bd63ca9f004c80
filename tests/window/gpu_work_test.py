"""What a frame asks of OpenGL, counted by gl_counter.c on the rig's clock.

`Counts` prints the table of docs/window.md.
"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

import numpy as np
from desktop import PROGRAM, Desktop, wait_for
from PIL import Image

sys.path.append(str(Path(__file__).resolve().parents[1] / "faults"))
from rig import Rig  # noqa: E402
from user import DEVICE_RESET, User  # noqa: E402

Work = namedtuple("Work", "draws vertex_bytes uploads texture_bytes state_changes clears pixels")
BUILD = Path(PROGRAM).parent
SCREEN = 1280 * 720
TILE_BYTES = 32 * 32 * 4
QUAD_BYTES = 6 * 20
HABITAT_BYTES = 40 * 26 * 8 * 8 * 4


class Case(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop(24)
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.counts = self.folder / "counts.txt"
        self.counts.touch()
        # Mesa keeps memory until the process ends, and is unloaded before the leak check.
        self.environment = {
            "DISPLAY": self.desktop.environment["DISPLAY"], "SDL_VIDEODRIVER": "x11",
            "SDL_OPENGL_LIBRARY": str(BUILD / "sillage_gl_counter.so"), "GL_COUNTS": str(self.counts),
            "MESA_SHADER_CACHE_DISABLE": "true", "LSAN_OPTIONS": "detect_leaks=0"}

    def open(self, *words, renderer="gpu"):
        rig = Rig(self.folder, [*words, "--renderer", renderer], **self.environment)
        return User(self.enterContext(rig))

    def scene(self, **members):
        path = self.folder / "scene.json"
        path.write_text(json.dumps({"field": {}, **members}))
        return path

    def frames(self):
        return [Work(*map(int, line.split())) for line in self.counts.read_text().split("\n")[:-1]]

    def play(self, user, frames):
        """The mean work of that many more frames."""
        user.wait(frames)
        return Work(*np.mean(self.frames()[-frames:], axis=0))


class Counts(Case):
    def report(self, name, work):
        print(f"\n| {name} | {work.draws:.0f} | {work.state_changes:.0f} "
              f"| {work.vertex_bytes / 1000:,.0f} | {work.uploads:.0f} "
              f"| {work.texture_bytes / 1000:,.0f} | {work.pixels / SCREEN:.2f} |", flush=True)
        self.assertEqual(work.clears, 1)
        return work

    def measure(self, name, *words, keys=()):
        user = self.open(*words)
        user.press(*keys)
        user.wait(30)
        return self.report(name, self.play(user, 30))

    def test_the_demo(self):
        work = self.measure("the demo")
        self.assertEqual(work.draws, 3)  # The heatmap, the particles and the text.
        self.assertLess(work.texture_bytes, HABITAT_BYTES + 20 * TILE_BYTES)

    def test_the_demo_in_slow_motion(self):
        work = self.measure("the demo in slow motion", keys=["t"])
        self.assertLess(work.texture_bytes, HABITAT_BYTES / 5 + 20 * TILE_BYTES)

    def test_a_layered_effect(self):
        effect = json.loads((Path(__file__).parents[2] / "presets/gallery/campfire.json").read_text())
        work = self.measure("`campfire`", "campfire")
        self.assertLessEqual(work.draws, len(effect["emitters"]) + 2)
        self.assertLess(work.texture_bytes, HABITAT_BYTES + 20 * TILE_BYTES)

    def test_a_world(self):
        work = self.measure("`rooftops`", "rooftops")
        self.assertLess(work.texture_bytes, 4 * SCREEN / 20)

    def test_stress(self):
        work = self.measure("`stress`", "stress")
        # Five effects of one sprite and blend, in batches of 16,384 quads.
        self.assertLessEqual(work.draws, work.vertex_bytes / QUAD_BYTES / 16000 + 3)

    def test_the_shooter(self):
        game = subprocess.Popen([BUILD / "docs/examples/shooter"],
                                env={**self.desktop.environment, **self.environment})
        self.addCleanup(game.wait)
        self.addCleanup(game.kill)
        window = int(wait_for(lambda: self.desktop.run(
            "xdotool", "search", "--onlyvisible", "--name", "shooter", check=False), "the game"))
        self.desktop.run("xdotool", "windowfocus", "--sync", window, "keydown", "space")
        self.addCleanup(self.desktop.run, "xdotool", "keyup", "space")

        def reading(pattern):
            return int(re.search(pattern, self.desktop.run("xdotool", "getwindowname", window))[1])

        wait_for(lambda: reading(rb"(\d+) kills") >= 6, "kills")
        effects = reading(rb"(\d+) effects")
        work = self.report(f"the example `shooter`, {effects} effects",
                           Work(*np.median(self.frames()[-9:], axis=0)))
        self.assertEqual(work.uploads, 0)
        self.assertLess(work.draws, 30)  # Its shots share a draw for each layer of an effect.


class Waste(Case):
    def paused(self, user):
        """The work of a frame in which nothing has changed."""
        user.wait(3)
        user.press("space")
        before = len(self.frames())
        user.press("q", "q")  # It has no meaning, but any key brings a frame.
        self.assertGreater(len(self.frames()), before)
        return self.frames()[-1]

    def test_a_frame_like_the_last_uploads_nothing(self):
        for source in ("maze", "rooftops", "fountain"):
            with self.subTest(source):
                self.assertEqual(self.paused(self.open(source)).uploads, 0)

    def test_compared_panels_do_not_repaint_each_others_layers(self):
        user = self.open("fountain")
        user.press("c")
        self.assertEqual(self.paused(user).uploads, 0)

    def test_an_empty_field_and_the_space_between_colliders_are_not_drawn(self):
        user = self.open(self.scene(world={"colliders": [
            {"rect": [-7, -4, -6, -3]}, {"rect": [6, 3, 7, 4]}]}))
        self.assertLess(self.play(user, 2).pixels, SCREEN / 2)


class Pictures(Case):
    def screenshot(self, user):
        user.press("f12")
        path = self.folder / "sillage-001.png"
        with Image.open(path) as picture:
            pixels = np.asarray(picture.convert("RGB"), dtype=int)
        path.unlink()
        return pixels

    def test_what_is_kept_between_frames_equals_what_is_made_afresh(self):
        # The help covers the text, and the other keys change the field's style and cells.
        for source, keys in [("gaussian", "hhgg..."), ("maze", "g..x.g."), ("rooftops", "h...h..")]:
            with self.subTest(source):
                user = self.open(source)
                user.press("space", *keys)
                kept = self.screenshot(user)
                user.send(DEVICE_RESET)
                np.testing.assert_array_equal(kept, self.screenshot(user))

    def test_an_enlarged_heatmap_agrees_with_the_rasterisers(self):
        scene = self.scene(field={"sources": [{"position": [0, 0], "radius": 0.4, "hold": 5},
                                              {"position": [4, 1], "radius": 0.4, "hold": 0.05}]})
        pictures = []
        for renderer in ("cpu", "gpu"):
            user = self.open(scene, renderer=renderer)
            user.press("space", "x", *"." * 3)
            pictures.append(self.screenshot(user)[200:500])
        self.assertGreater(pictures[0][..., 2].max(), 150)
        self.assertLessEqual(np.abs(pictures[0] - pictures[1]).max(), 4)


if __name__ == "__main__":
    unittest.main()
