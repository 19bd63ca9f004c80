"""A packed atlas gives the same pictures as the frames that it was packed from."""

import io
import unittest

import numpy as np
from PIL import Image

from program import ProgramTest

SIDE = 12
BOXES = [(2, 1, 9, 11), (0, 0, 12, 12), (5, 3, 12, 7), (1, 6, 4, 8)]
EFFECT = {"emission": {"rate": 20}, "lifetime": 1, "speed": [2, 6], "direction_spread_degrees": 360,
          "size_over_lifetime": [2, 2], "angular_velocity_degrees": [-90, 90]}


class Atlas(ProgramTest):
    def setUp(self):
        """Packs four frames without gaps on opaque magenta, and turns every other one."""
        super().setUp()
        random = np.random.default_rng(1)
        packed = Image.new("RGBA", (64, 16), "magenta")
        loose = Image.new("RGBA", (4 * SIDE, SIDE))
        frames, x = {}, 1
        for number, (left, top, right, bottom) in enumerate(BOXES):
            width, height = right - left, bottom - top
            part = Image.fromarray(random.integers(1, 256, (height, width, 4), dtype=np.uint8))
            loose.paste(part, (number * SIDE + left, top))
            stored = part.rotate(-90, expand=True) if number % 2 == 0 else part
            packed.paste(stored, (x, 2))
            frames[f"puff_{number + 8}.png"] = {
                "frame": {"x": x, "y": 2, "w": width, "h": height}, "rotated": number % 2 == 0,
                "spriteSourceSize": {"x": left, "y": top, "w": width, "h": height},
                "sourceSize": {"w": SIDE, "h": SIDE}}
            x += stored.width
        self.put("art/fx.json", {"frames": frames, "meta": {"image": "fx.png"}})
        packed.save(self.folder / "art/fx.png")
        loose.save(self.folder / "loose.png")
        loose.crop((0, 0, SIDE, SIDE)).save(self.folder / "first.png")

    def picture(self, **keys):
        self.put("effect.json", {**EFFECT, **keys})
        png = self.data("render", "effect.json", "--at", "1.5", "--size", "320x208", "-o", "-")
        pixels = np.asarray(Image.open(io.BytesIO(png)))
        self.assertGreater(len(np.unique(pixels[..., 0])), 100)
        return pixels

    def assert_same(self, packed, loose, **both):
        np.testing.assert_array_equal(self.picture(**packed, **both), self.picture(**loose, **both))

    def test_a_numbered_run_is_a_flipbook(self):
        for flipbook in ({}, {"playback": "loop", "frame_rate": 7, "random_start": True},
                         {"playback": "random"}):
            for more in ({}, {"ribbon": {"seconds": 0.4}}):
                self.assert_same(
                    {"sprite": "art/fx.json", "sprite_frame": "puff", "flipbook": flipbook},
                    {"sprite": "loose.png", "flipbook": {"columns": 4, **flipbook}},
                    fade_in_seconds=0.1, **more)

    def test_a_frame_and_a_rectangle_are_sprites_that_a_flipbook_can_divide(self):
        for part in ({"sprite": "art/fx.json", "sprite_frame": "puff_8.png"},
                     {"sprite": "loose.png", "sprite_rect": [0, 0, SIDE, SIDE]}):
            for flipbook in ({}, {"columns": 4, "rows": 2}):
                self.assert_same(part, {"sprite": "first.png"}, flipbook=flipbook)

    def test_an_exported_sheet_is_an_atlas(self):
        self.data("render", "explosion", "--sheet", "3x2", "--size", "32x32", "--padding", "0",
                  "-o", "boom.png")
        self.assert_same({"sprite": "boom.json", "sprite_frame": "boom"},
                         {"sprite": "boom.png", "flipbook": {"columns": 3, "rows": 2}},
                         lifetime=0.97)

    def test_check_names_what_is_wrong(self):
        for keys, words in [({"sprite_frame": "puf"}, '"puff"'), ({}, "give a sprite_frame"),
                            ({"sprite": "first.png", "sprite_rect": [9, 0, 4, 4]}, "only 12 x 12"),
                            ({"sprite_rect": [1, 2, 3]}, "[x, y, width, height]")]:
            name = self.put("effect.json", {"sprite": "art/fx.json", **keys})
            self.assert_fails(1, ["check", name], words)
        self.put(name, {"sprite": "art/fx.json", "sprite_frame": "puff"})
        self.text("check", name)
        (self.folder / "art/fx.png").unlink()
        self.assert_fails(1, ["check", name], "art/fx.json", "art/fx.png")

    def test_no_output_replaces_the_atlas_or_its_image(self):
        name = self.put("effect.json", {"sprite": "art/fx.json", "sprite_frame": "puff"})
        before = (self.folder / "art/fx.png").read_bytes()
        self.assert_fails(1, ["render", name, "-o", "art/fx.png"], "art/fx.png")
        self.assertEqual((self.folder / "art/fx.png").read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
