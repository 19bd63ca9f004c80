"""Saving a file under the real window."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import PROGRAM, Desktop, Window

NOTICE = np.s_[400:, 250:550]


def blob(color):
    return json.dumps({"emission": {"rate": 60}, "lifetime": [60, 60],
                       "color_over_lifetime": [color, color]})


def lit(pixels, channel):
    """Where the picture is of that primary colour alone."""
    return (pixels[..., channel] > 200) & (np.delete(pixels, channel, axis=2) < 40).all(axis=2)


class LiveReload(unittest.TestCase):
    def test_a_paused_window_follows_its_file_and_the_recording_replays(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        effect = directory / "blob.json"
        effect.write_text(blob([1, 0, 0, 1]))
        window = Window(desktop, directory, "blob.json", "--size", "800x520", "--record", "run",
                        "--set", "size_over_lifetime=[[2,2],[2,2]]")
        self.addCleanup(window.kill)
        window.find()
        window.point_at(300, 200)
        window.xdotool("mousedown", 1, "mousemove_relative", 5, 5)
        window.wait_for_pixels(lambda pixels: lit(pixels, 0)[205, 325], "the emitter to arrive")
        window.xdotool("mouseup", 1)
        window.press("f", "space")
        window.wait_for_title("paused")
        before = window.pixels()
        self.assertGreater(lit(before, 0).sum(), 1000)

        effect.write_text(blob([0, 1, 0, 1])[:30])
        window.wait_for_pixels(lambda pixels: (pixels != before)[NOTICE].any(), "the message")

        (directory / "saved").write_text(blob([0, 1, 0, 1]))
        (directory / "saved").rename(effect)
        # As large as --set made it, and where it was.
        window.wait_for_pixels(
            lambda pixels: (lit(pixels, 1) & lit(before, 0)).sum() > 0.9 * lit(before, 0).sum(),
            "green in the place of red")
        window.wait_for_pixels(lambda pixels: (pixels == before)[NOTICE].all(), "the message to go")

        window.press("period", "Escape")
        printed = window.finish()
        effect.unlink()
        replayed = subprocess.run([PROGRAM, "replay", "run"], cwd=directory, check=True, text=True,
                                  capture_output=True).stdout
        self.assertIn(f"checksum={printed['checksum']}", replayed)

    def test_both_renderers_follow_an_atlas_and_its_image_and_the_recording_holds_them(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

        def save_atlas(x):
            frames = {"dot": {"frame": {"x": x, "y": 0, "w": 1, "h": 1}}}
            (directory / "fx.json").write_text(
                json.dumps({"frames": frames, "meta": {"image": "fx.png"}}))

        def save_image(*channels):
            Image.fromarray(np.eye(3, dtype=np.uint8)[None, channels] * 255).save(
                directory / "fx.png")

        def wait_for_channel(channel):
            window.wait_for_pixels(lambda pixels: lit(pixels, channel).sum() > 1000, "the frame")

        for renderer in ("cpu", "gpu"):
            (directory / "blob.json").write_text(blob([1, 1, 1, 1]))
            save_atlas(0)
            save_image(0, 1)
            window = Window(desktop, directory, "blob.json", "--renderer", renderer, "--record",
                            renderer, "--set", "size_over_lifetime=[2,2]", "--set",
                            "sprite=fx.json", "--set", "sprite_frame=dot")
            self.addCleanup(window.kill)
            window.find()
            wait_for_channel(0)
            save_atlas(1)
            wait_for_channel(1)
            save_image(0, 2)
            wait_for_channel(2)
            window.press("Escape")
            printed = window.finish()
            for name in ("blob.json", "fx.json", "fx.png"):
                (directory / name).unlink()
            replayed = subprocess.run([PROGRAM, "replay", renderer], cwd=directory, check=True,
                                      text=True, capture_output=True).stdout
            self.assertIn(f"checksum={printed['checksum']}", replayed)

    def test_a_window_follows_the_image_of_a_shape_and_records_it(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shape = {"type": "image", "image": "logo.png", "takes_color": True, "every_pixel": True}
        (directory / "logo.json").write_text(
            json.dumps({"shape": shape, "sprite": "square", "lifetime": 600}))
        Image.new("RGB", (3, 2), "red").save(directory / "logo.png")
        window = Window(desktop, directory, "logo.json", "--record", "run")
        self.addCleanup(window.kill)
        window.find()
        window.wait_for_pixels(lambda pixels: lit(pixels, 0).sum() > 1000, "the image")
        Image.new("RGB", (5, 5), "blue").save(directory / "logo.png")
        window.wait_for_pixels(lambda pixels: lit(pixels, 2).sum() > 1000, "the new image")
        window.press("Escape")
        printed = window.finish()
        (directory / "logo.png").unlink()
        replayed = subprocess.run([PROGRAM, "replay", "run"], cwd=directory, check=True,
                                  text=True, capture_output=True).stdout
        self.assertIn(f"checksum={printed['checksum']}", replayed)


if __name__ == "__main__":
    unittest.main()
