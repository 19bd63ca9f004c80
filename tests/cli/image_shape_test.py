"""Effects that are born on an image, through each command, against Pillow's reading of it."""

import csv
import io
import json
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from program import ProgramTest

FORMATS = Path(__file__).resolve().parents[1] / "formats"
SHAPE = {"type": "image", "image": "logo.png", "size": [6, 0], "takes_color": True,
         "every_pixel": True, "hold_seconds": 0.25, "sweep_seconds": 1, "sweep_scatter": 0.3}
EFFECT = {"shape": SHAPE, "sprite": "square", "lifetime": [0.25, 0.75], "speed": [1, 3],
          "noise": {"strength": 0.5}, "size_over_lifetime": [[1, 1], [0, 0]]}
EXACT = ["--view", "-3,-2,3,2", "--background", "transparent"]


class ImageShape(ProgramTest):
    def setUp(self):
        super().setUp()
        random = np.random.default_rng(1)
        self.logo = random.integers(0, 256, (16, 24, 4), dtype=np.uint8)
        self.logo[..., 3] = random.choice([0, 128, 200, 255], (16, 24))
        self.logo[self.logo[..., 3] == 0] = 0
        self.effect = self.put("art/effect.json", EFFECT)
        Image.fromarray(self.logo).save(self.folder / "art/logo.png")

    def picture(self, *words, scale=1):
        png = self.data("render", self.effect, *EXACT, "--size", f"{24 * scale}x{16 * scale}",
                        *words, "-o", "-")
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA")).astype(int)

    def assert_is_logo(self, pixels, scale=1):
        logo = self.logo.repeat(scale, 0).repeat(scale, 1)
        # An export gives clear pixels the colours of their neighbours.
        np.testing.assert_array_equal(pixels * (pixels[..., 3:] > 0), logo)

    def test_the_first_frame_is_the_image(self):
        for scale in (1, 5):
            self.assert_is_logo(self.picture("--at", 0, scale=scale), scale)
        self.assert_is_logo(self.picture("--at", 0.2))
        late = self.picture("--at", 0.9)
        self.assertFalse((late[:, :4] == self.logo[:, :4]).all())

    def test_an_export_that_assembles_is_the_dissolve_backwards(self):
        for name, assembles in (("out", "false"), ("in", "true")):
            self.call("render", self.effect, *EXACT, "--size", "24x16", "--fps", 8, "--duration", 2,
                      "--supersample", 1, "--set", f"shape.assembles={assembles}",
                      "-o", f"{name}_%02d.png")

        def frame(name, number):
            pixels = np.asarray(Image.open(self.folder / f"{name}_{number:02}.png")).astype(int)
            return np.dstack([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3]])

        for number in range(1, 16):
            self.assertLessEqual(np.abs(frame("in", number) - frame("out", 16 - number)).max(), 2)
        self.assert_is_logo(np.asarray(Image.open(self.folder / "out_00.png")))
        self.assert_is_logo(np.asarray(Image.open(self.folder / "in_15.png")))

    def test_sample_and_check_count_the_pixels(self):
        count = np.count_nonzero(self.logo[..., 3])
        rows = list(csv.DictReader(io.StringIO(self.text("sample", self.effect, "--at", 0))))
        self.assertEqual(len(rows), count)
        self.assertIn(f"slots={count}\n", self.text("check", self.effect))
        self.assert_same_on_every_host("sample", self.effect, "--at", 0.8)

    def test_a_scene_finds_the_image_beside_its_effect(self):
        scene = self.put("scene.json", {"systems": [{"effect": "art/effect.json"}]})
        self.data("render", scene, "--at", 0.5, "--size", "64x64", "-o", "-")
        self.text("field", scene, "--ticks", 2)
        self.assertIn("logo.png", self.text("show", scene))

    def test_an_override_starts_from_the_working_directory(self):
        Image.new("RGBA", (2, 3), "red").save(self.folder / "other.png")
        self.assertIn("slots=6\n", self.text("check", self.effect, "--set", "shape.image=other.png"))
        self.text("check", self.effect, "--set", "sprite=other.png")

    def test_a_bad_image_is_named(self):
        Image.new("RGBA", (8, 8)).save(self.folder / "clear.png")
        Image.new("RGBA", (5000, 1), "red").save(self.folder / "huge.png")
        self.put("text.png", "no picture")
        for name, words in (("clear.png", "clear"), ("huge.png", "4096"), ("text.png", "PNG"),
                            ("absent.png", ""), ("", "empty")):
            effect = self.put("bad.json", {"shape": {**SHAPE, "image": name}})
            for command in (["check"], ["sample", "--at", 0], ["render", "-o", "out.png"]):
                self.assert_fails(1, [*command, effect], "shape.image", name, words)
        self.assertFalse((self.folder / "out.png").exists())

    def test_an_atlas_is_no_image_even_if_it_is_the_sprite(self):
        frames = {"dot": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}
        self.put("art/atlas.json", {"frames": frames, "meta": {"image": "logo.png"}})
        effect = self.put("art/both.json", {"sprite": "atlas.json", "sprite_frame": "dot",
                                            "shape": {**SHAPE, "image": "atlas.json"}})
        for command in (["check"], ["sample", "--at", 0], ["render", "-o", "out.png"]):
            self.assert_fails(1, [*command, effect], "shape.image", "atlas.json", "PNG or JPEG")

    def test_no_output_replaces_the_image(self):
        before = (self.folder / "art/logo.png").read_bytes()
        for words in ([], ["--sheet", "2x2"]):
            self.assert_fails(1, ["render", self.effect, *words, "-o", "art/logo.png"], "logo.png")
        self.assertEqual((self.folder / "art/logo.png").read_bytes(), before)

    def test_the_samples_open_and_the_recording_needs_no_image(self):
        sample = FORMATS / "effect-1-image.json"
        shown = json.loads(self.text("show", sample))
        self.assertEqual(shown["shape"], json.loads(sample.read_text())["shape"])
        self.assertIn("checksum=", self.text("replay", FORMATS / "recording-3-image.silrec"))


if __name__ == "__main__":
    unittest.main()
