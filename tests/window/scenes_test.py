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


if __name__ == "__main__":
    unittest.main()
