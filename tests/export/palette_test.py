"""`render --palette FILE`, with files as Aseprite, GIMP and Lospec save them."""

import unittest

import numpy as np
from numpy.testing import assert_array_equal
from PIL import Image

from exports import SQUARE, VIEW, ExportTest

COLOURS = [(0, 0, 0), (126, 37, 83), (255, 0, 77), (255, 163, 0), (255, 241, 232)]
HEX = "".join("%02x%02x%02x\n" % colour for colour in COLOURS)
TEXTS = {
    "lospec.hex": HEX.replace("\n", "\r\n").encode(),
    "notepad.hex": ("; five\n\n#" + HEX.upper().replace("\n", " \n#")[:-2]).encode("utf-16"),
    "lospec.gpl": ("GIMP Palette\r\n#Palette Name: Fünf\r\n#Description: 1 2 3\r\n#Colors: 5\r\n" +
                   "".join("%d\t%d\t%d\t%02x%02x%02x\r\n" % (c + c) for c in COLOURS)).encode(),
    "gimp.gpl": ("GIMP Palette\nName: Five\nColumns: 0\n#\n" +
                 "".join("%3d %3d %3d\t0 per cent\n" % c for c in COLOURS)).encode("utf-8-sig"),
    "aseprite.gpl": ("GIMP Palette\nChannels: RGBA\n#\n255 100   0   0\tUntitled\n" +
                     "".join("%3d %3d %3d 255\tUntitled\n" % c for c in COLOURS)).encode(),
}


def colours_of(pixels):
    return set(map(tuple, pixels[pixels[..., 3] > 0][:, :3]))


def strip(colours, scale=1):
    return Image.fromarray(np.uint8([colours]).repeat(scale, axis=0).repeat(scale, axis=1))


class Palettes(ExportTest):
    def explosion(self, palette, *options):
        return self.sheet("explosion", "4x1", "--size", "32x32", "--palette", palette, *options)

    def test_every_kind_of_file_gives_the_same_sheet(self):
        expected = self.explosion(self.put("clean.hex", HEX))
        self.assertGreater(len(colours_of(expected)), 3)
        for name, text in TEXTS.items():
            (self.folder / name).write_bytes(text)
        for scale in [1, 8, 32]:
            strip(COLOURS, scale).save(self.folder / f"{scale}x.png")
        strip([(255, 100, 0, 0)] + [c + (255,) for c in COLOURS]).save(self.folder / "clear.png")
        indexed = Image.new("P", (6, 1))
        indexed.putpalette([255, 100, 0] + [value for colour in COLOURS for value in colour])
        indexed.putdata(range(6))
        indexed.save(self.folder / "indexed.png", transparency=0)
        for name in [*TEXTS, "1x.png", "8x.png", "32x.png", "clear.png", "indexed.png"]:
            assert_array_equal(self.explosion(name), expected, name)

    def test_only_its_colours_appear_with_the_outline_and_the_background(self):
        self.put("p.hex", HEX)
        for options in [["--dither"], ["--background", "#101018"], ["--outline", "#802050"]]:
            frames = self.explosion("p.hex", *options)
            self.assertLessEqual(colours_of(frames), set(COLOURS))
            self.assertEqual(set(frames[..., 3].flat), {255} if "#101018" in options else {0, 255})
        self.assertIn("the outline is #7e2553", self.notes)

    def test_the_widest_picture_of_lospec_opens(self):
        greys = [(i, i, i) for i in range(256)]
        strip(greys, 32).save(self.folder / "wide.png")
        self.assertLessEqual(colours_of(self.explosion("wide.png")), set(greys))
        self.assert_fails(1, ["render", "sparks", "--palette", "wide.png", "-o", "a.gif"],
                          "wide.png has 256 colours", "255")

    def test_the_nearest_colour_is_the_one_that_looks_nearest(self):
        # By its bytes, #707070 is nearer to black. Its lightness, in Oklab, is 0.55.
        grey = {**SQUARE, "color_over_lifetime": [[0x70 / 255] * 3 + [1]] * 2}
        self.put("p.hex", "000000\nffffff\n")
        self.assertEqual(colours_of(self.sheet(grey, "1x1", *VIEW, "--palette", "p.hex")),
                         {(255, 255, 255)})
        dithered = self.sheet(grey, "1x1", *VIEW, "--palette", "p.hex", "--dither")[0]
        assert_array_equal(dithered[28:36, 28:36, 0], 255 * (np.indices((8, 8)).sum(axis=0) % 2 == 0))

    def test_a_bad_file_is_named_and_nothing_is_written(self):
        strip(COLOURS).save(self.folder / "whole.png")
        png = (self.folder / "whole.png").read_bytes()
        Image.new("RGBA", (4, 4)).save(self.folder / "clear.png")
        Image.new("1", (8000, 8000)).save(self.folder / "vast.png")
        cases = {"empty.hex": (b"", "no colours"), "bare.gpl": (b"GIMP Palette\n#\n", "no colours"),
                 "short.hex": (b"ff0000\nff00\n", "line 2"), "long.hex": (b"ff0000ff\n", "line 1"),
                 "bright.gpl": (b"GIMP Palette\n0 0 256\n", "line 2"),
                 "two.gpl": (b"GIMP Palette\n1 2\n3 4 5\n", "line 2"),
                 "many.hex": (b"".join(b"%06x\n" % i for i in range(257)), "at most 256"),
                 "huge.hex": (b"000000\n" * 1_000_000, ""), "cut.png": (png[:45], "cut short"),
                 "binary.ase": (b"ASEF\0\1\0\0\0\0\0\5\7", "not a .gpl"),
                 "clear.png": (None, "no colours"), "vast.png": (None, "8000 x 8000"),
                 "missing.hex": (None, "")}
        for name, (content, cause) in cases.items():
            if content is not None:
                (self.folder / name).write_bytes(content)
            self.assert_fails(1, ["render", "sparks", "--palette", name, "-o", "out.png"], name, cause)
        self.assertFalse((self.folder / "out.png").exists())
        for number in [0, 1, 257, 2.5]:
            self.assert_fails(2, ["render", "sparks", "--palette", number, "-o", "a.png"], "2 to 256")

    def test_no_output_replaces_it(self):
        strip(COLOURS).save(self.folder / "p0.png")
        before = (self.folder / "p0.png").read_bytes()
        for output in [["./p0.png"], ["p0.png", "--sheet", "1x1"], ["p%d.png", "--duration", 0.1]]:
            self.assert_fails(1, ["render", "explosion", "--palette", "p0.png", "-o", *output], "p0.png")
            self.assertEqual((self.folder / "p0.png").read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
