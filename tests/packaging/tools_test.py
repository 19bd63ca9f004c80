"""A new user's first minute: E and L open the editor and the lab. Pictures stay in the working folder."""

import tempfile
import unittest

import numpy as np
from desktop import Desktop, Window
from PIL import Image


def differing(before, after):
    """The share of pixels that differ."""
    return 1.0 if before.shape != after.shape else (np.abs(before - after).max(axis=2) > 4).mean()


class Tools(unittest.TestCase):
    def open_with(self, key, tool):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        desktop.environment.update(HOME=folder, XDG_STATE_HOME=folder)
        window = Window(desktop, folder)
        self.addCleanup(window.kill)
        window.find()
        demo = window.wait_for_pixels(lambda pixels: (pixels.max(axis=2) > 200).mean() > 0.002, "the demo")
        window.press(key)
        window.wait_for_title(f" - {tool}")

        def has_panels_with_text(pixels):
            return differing(demo, pixels) > 0.25 and (pixels[:, -250:].min(axis=2) > 150).sum() > 1000
        opened = window.wait_for_pixels(has_panels_with_text, f"the {tool}'s panels")
        for name, pixels in (("demo", demo), (tool, opened)):
            Image.fromarray(pixels.astype(np.uint8)).save(f"{name}.png")

    def test_e_opens_the_editor(self):
        self.open_with("e", "editor")

    def test_l_opens_the_lab(self):
        self.open_with("l", "lab")


if __name__ == "__main__":
    unittest.main()
