"""Where an imported effect's images come from, and how they are packed and written."""

import base64
import struct
import unittest
import zlib

from foreign import COLOR, PLIST, ForeignTest, image_bytes
from PIL import Image

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def frame(name, x, y=0, w=1, h=1, **more):
    return {"filename": name, "frame": {"x": x, "y": y, "w": w, "h": h}, **more}


def tiff(*entries):
    """A header alone, of entries that are each a tag, a type and a value."""
    fields = b"".join(struct.pack("<HHII", tag, kind, 1, value) for tag, kind, value in entries)
    return b"II*\0" + struct.pack("<IH", 8, len(entries)) + fields + bytes(4)


class SheetTest(ForeignTest):
    def setUp(self):
        super().setUp()
        (self.folder / "images").mkdir()
        pair = Image.new("RGBA", (2, 1), RED)
        pair.putpixel((1, 0), BLUE)
        pair.save(self.folder / "images/pair.png")

    def atlas(self, *frames, image="pair.png"):
        return self.put("images/atlas.json", {"meta": {"image": image}, "frames": frames})

    def pixels(self, effect):
        with Image.open(self.folder / effect["sprite"]) as image:
            return list(image.getdata())

    def test_a_given_atlas_supplies_every_frame_that_fits(self):
        misfits = [frame("", -1), frame("", 0, -1), frame("", 2), frame("", 0, 1), frame("", 0, w=0),
                   frame("", 0, h=0), frame("", 0, spriteSourceSize={"x": 1}),
                   frame("", 0, sourceSize={"w": 10**6}), frame("", 0, sourceSize={"h": 10**6})]
        atlas = self.atlas(frame("blue", 1), *misfits, frame("red", 0))
        old = self.put("old.json", {"lifetime": {"max": 1}, "frequency": 0.1, "orderedArt": True})
        effect, err = self.convert(old, "--texture", atlas)
        self.assertEqual(self.pixels(effect), [BLUE, RED])
        self.assertEqual(err.count("a frame does not fit its atlas"), 1)
        self.assertIn("picked at random, not in turn", err)

    def test_named_frames_are_found_in_a_list_and_the_rest_are_losses(self):
        self.atlas(frame("blue", 1), frame("red", 0), frame("outside", 5))
        (self.folder / "folder.json").mkdir()
        names = ["red", "gone", "outside", "blue"]
        effect, err = self.convert(self.pixi(("textureRandom", {"textures": names})))
        self.assertEqual(self.pixels(effect), [RED, BLUE])
        self.assertIn('there is no "gone"', err)
        self.assertIn("does not fit", err)

    def test_an_atlas_without_a_sound_image_is_passed_over(self):
        self.put("images/junk.png", "junk")
        for image in "gone.png", "junk.png":
            self.atlas(frame("red", 0), image=image)
            effect, err = self.convert(self.pixi(("textureRandom", {"textures": ["red", "blue"]})))
            self.assertNotIn("sprite", effect)
            self.assertIn('there is no "red"', err)

    def test_an_animation_fits_the_life_or_plays_once_at_60_frames_a_second(self):
        self.atlas(frame("red", 0), frame("blue", 1))
        for rate, change in ("matchLife", 1), (None, 1 / 60):
            name = self.pixi(("animatedSingle", {"anim": {"framerate": rate, "textures": ["red", "blue"]}}))
            for p in self.particles(name, 1.91):
                self.assertEqual(p["frame"], p["age"] > change, p)

    def test_a_sheet_has_at_most_256_frames(self):
        self.atlas(frame("red", 0), *[frame("blue", 1)] * 300)
        held = {"textures": [{"texture": "red", "count": 255}, *["blue"] * 300]}
        effect, err = self.convert(self.pixi(("animatedSingle", {"anim": held})))
        self.assertEqual(self.pixels(effect), [RED] * 255 + [BLUE])
        self.assertIn("only the first 256 frames", err)
        effect, err = self.convert(PLIST, "--texture", "images/atlas.json")
        self.assertEqual(self.pixels(effect), [RED] + [BLUE] * 255)
        self.assertIn("only the first 256 frames", err)

    def test_animations_beyond_the_emitters_are_a_loss(self):
        effect, err = self.convert(self.pixi(("animatedRandom", {"anims": [{"textures": []}] * 40})))
        self.assertIn(f"only the first {len(effect['emitters'])} animations", err)

    def test_each_particle_picks_one_of_several_given_textures(self):
        effect, _ = self.convert(self.plist(blendFuncSource=1), "--texture", "dot.png",
                                 "--texture", "images/pair.png")
        self.assertEqual(effect["flipbook"]["playback"], "random")
        self.assertLessEqual({COLOR, RED, BLUE}, set(self.pixels(effect)))

    def test_an_image_may_be_a_data_address_and_packed_by_zlib(self):
        text = base64.b64encode(zlib.compress(image_bytes("PNG"))).decode()
        name = self.pixi(("textureSingle", {"texture": f"data:image/png;base64,{text}"}))
        self.assertEqual(self.pixels(self.convert(name, "--strict")[0]), [COLOR] * 8)
        self.assertIn("not base64", self.convert(self.plist(textureFileName="", textureImageData="a?"))[1])

    def test_a_bad_tiff_header_is_named(self):
        width, samples, tile_width, tile_height, short, text = 256, 277, 322, 323, 3, 2
        for entry in (samples, short, 5), (tile_width, short, 9999), (tile_height, text, 1):
            self.assert_fails(1, ["import", self.embedding(tiff(entry))], "too large")
        self.assertIn("TIFF is damaged", self.convert(self.embedding(tiff((width, short, 1))))[1])
        self.assertIn("TIFF is truncated", self.convert(self.embedding(tiff()[:8]))[1])

    def test_a_texture_is_named_after_any_output(self):
        for output, texture in ("plain", "plain.png"), (".dot", ".dot.png"), ("n" * 240, "n" * 200 + ".png"):
            self.data("import", self.plist(blendFuncSource=1), "-o", output)
            self.assertEqual(self.pixels({"sprite": texture}), [COLOR] * 8)

    def test_a_sheet_that_a_foreign_file_lacks_is_named(self):
        for sprite in f"{PLIST}#2", f"{PLIST}#100", f"{PLIST}#1x":
            self.assert_fails(1, ["render", self.put("a.json", {"sprite": sprite}), "-o", "a.png"], sprite)


if __name__ == "__main__":
    unittest.main()
