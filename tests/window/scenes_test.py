"""A scene with a mask, a source, a probe and agents under the real window."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import PROGRAM, Desktop, Window

LEFT_OF_FIELD = np.s_[200:400, 220:280]
HEADING = np.s_[20:65, 20:300]
MODES = np.s_[590:625, 400:880]
UNSEEN = {"simulation_space": "world", "emission": {"rate": 1}, "color_over_lifetime": "#00000000"}
SCENE = {"watch": "A sentence.", "field": {
    "walls": [{"mask": "mask.png"}], "flow": {"type": "shear", "strength": 0.001},
    "sources": [{"position": [5, 0], "last_tick": 5000}], "probes": [{"position": [6, 1]}],
    "agents": {"count": 5, "position": [5, 0], "radius": 1}}}


class Scenes(unittest.TestCase):
    def test_a_new_mask_shows_and_the_recording_replays_without_the_files(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (directory / "room.json").write_text(json.dumps(SCENE))
        Image.fromarray(np.array([[255, 0, 255, 255, 255]], np.uint8)).save(directory / "mask.png")
        window = Window(desktop, directory, "room.json", "--size", "800x520", "--record", "run")
        self.addCleanup(window.kill)
        window.find()
        window.press("r", "c", "c", "space")
        window.wait_for_title("paused")
        before = window.pixels()

        Image.fromarray(np.array([[0, 255, 255, 255, 255]], np.uint8)).save(directory / "mask.png")
        window.wait_for_pixels(
            lambda pixels: (pixels != before)[LEFT_OF_FIELD].any(axis=2).mean() > 0.5, "the new wall")
        window.press("period", "period", "Escape")
        printed = window.finish()
        (directory / "room.json").unlink()
        (directory / "mask.png").unlink()
        replayed = subprocess.run([PROGRAM, "replay", "run"], cwd=directory, check=True, text=True,
                                  capture_output=True).stdout
        self.assertIn(f"checksum={printed['checksum']}", replayed)

    def test_v_steps_through_the_species_with_both_renderers(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (directory / "two.json").write_text(json.dumps({"field": {
            "width": 2, "height": 1, "decay": 0, "initial": [1, 1], "species": [
                {"name": "red", "color": "#ff0000", "scale": 1}, {"name": "green", "color": "#00ff00", "scale": 1}]}}))
        for renderer in "cpu", "gpu":
            window = Window(desktop, directory, "two.json", "--size", "640x400", "--renderer", renderer)
            self.addCleanup(window.kill)
            window.find()
            for color in (255, 255, 0), (255, 0, 0), (0, 255, 0), (255, 255, 0):
                window.wait_for_pixels(lambda pixels: tuple(pixels[200, 320]) == color, f"{color} on the {renderer}")
                window.press("v")
            window.kill()

    def pixels_of(self, desktop, scene, *keys):
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (directory / "room.json").write_text(json.dumps(scene))
        window = Window(desktop, directory, "room.json", "--size", "1280x720")
        self.addCleanup(window.kill)
        window.find()
        window.press(*keys, "space")
        window.wait_for_title("paused")
        window.press("space")
        window.wait_for_title("WORLD")
        pixels = window.pixels()
        window.kill()
        return pixels

    def test_the_heading_is_the_title_of_the_scene_and_not_the_name_of_its_effect(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        first, renamed, retitled = (
            self.pixels_of(desktop, {"name": title, "systems": [{"effect": {**UNSEEN, "name": name}}]})[HEADING]
            for title, name in (("Lesson", "Tracer smoke"), ("Lesson", "Other"), ("Exam", "Other")))
        np.testing.assert_array_equal(first, renamed)
        self.assertTrue((renamed != retitled).any())

    def test_w_says_something_else_where_a_wind_share_overrules_it(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        plain, again, carried = (
            self.pixels_of(desktop, {"systems": [{"effect": {**UNSEEN, "wind_share": share}}]}, "w")[MODES]
            for share in (0, 0, 1))
        np.testing.assert_array_equal(plain, again)
        self.assertTrue((plain != carried).any())


if __name__ == "__main__":
    unittest.main()
