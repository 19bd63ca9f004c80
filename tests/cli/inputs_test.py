"""No command writes over a file that it read, and what it writes elsewhere still finds them."""

import json
import os
import shutil
import struct
import unittest
import zlib
from pathlib import Path

from PIL import Image

from program import ProgramTest

SAMPLES = Path(__file__).resolve().parents[1] / "import/samples"
SMALL = ["--size", "32x32"]
FEW = [*SMALL, "--duration", 0.1]


class Inputs(ProgramTest):
    def picture(self, name, size=(8, 8)):
        (self.folder / name).parent.mkdir(exist_ok=True)
        Image.new("RGBA", size, (200, 200, 200, 255)).save(self.folder / name, "PNG")
        return name

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_kept(self, name, *words, code=1):
        before = self.contents()
        self.assert_fails(code, words, name)
        self.assertEqual(self.contents(), before)

    def test_a_sprite_by_any_spelling(self):
        self.put("galaxy.json", {"sprite": self.picture("galaxy.png")})
        (self.folder / "sub").mkdir()
        os.symlink("galaxy.png", self.folder / "soft.png")
        os.link(self.folder / "galaxy.png", self.folder / "hard.png")
        for output in ["galaxy.png", "./galaxy.png", "sub/../galaxy.png", self.folder / "galaxy.png",
                       "soft.png", "hard.png"]:
            with self.subTest(output):
                self.assert_kept("input galaxy.png", "render", "galaxy.json", *SMALL, "-o", output)

    def test_a_sprite_from_every_kind_of_output(self):
        for sprite, words in [("a.png", ["render", *SMALL, "--sheet", "2x2", "-o", "a.png"]),
                              ("f1.png", ["render", *FEW, "-o", "f%d.png"]),
                              ("a.gif", ["render", *FEW, "-o", "a.gif"]),
                              ("a.webp", ["render", *FEW, "-o", "a.webp"]),
                              ("a.png", ["field", "--ticks", 1, "-o", "a.png"]),
                              ("a.png", ["sample", "--at", 1, "-o", "a.png"]),
                              ("a.png", ["show", "-o", "a.png"])]:
            with self.subTest(words):
                self.put("e.json", {"sprite": self.picture(sprite)})
                self.assert_kept(f"input {sprite}", *words, "e.json")

    def test_effects_scenes_paths_and_grids(self):
        self.put("e.json", {"speed": 2})
        self.put("path.csv", "t,x,y\n0,0,0\n1,1,1\n")
        self.put("grid.csv", "1,2\n3,4\n")
        self.put("s.json", {"field": {"width": 2, "height": 2, "initial": "grid.csv"},
                            "systems": [{"effect": "e.json"}]})
        self.put("mask.json", {"field": {"width": 2, "height": 2, "initial": self.picture("m.png", (2, 2))}})
        for name, words in [("e.json", ["show", "e.json", "-o", "./e.json"]),
                            ("e.json", ["show", "s.json", "-o", "e.json"]),
                            ("path.csv", ["sample", "smoke", "--at", 1, "--path", "path.csv", "-o", "path.csv"]),
                            ("grid.csv", ["field", "s.json", "--ticks", 1, "-o", "grid.csv"]),
                            ("s.json", ["field", "s.json", "--ticks", 1, "--series", "s.json"]),
                            ("grid.csv", ["field", "mask.json", "--ticks", 1, "--initial", "grid.csv",
                                          "-o", "grid.csv"]),
                            ("m.png", ["render", "mask.json", *SMALL, "-o", "m.png"]),
                            ("m.png", ["render", "mask.json", *SMALL, "--sheet", "2x1", "-o", "m.png"])]:
            with self.subTest(words):
                self.assert_kept(f"input {name}", *words)

    def test_the_texture_of_another_programs_effect(self):
        text = (SAMPLES / "fountain.pex").read_text()
        start = text.index("<texture")
        self.put("x.pex", text[:start] + '<texture name="x.png"/>' + text[text.index("\n", start):])
        self.picture("x.png")
        self.assert_kept("x.png", "render", "x.pex", *SMALL, "-o", "x.png")

    def test_two_outputs_by_two_spellings(self):
        run = ["field", "fountain", "--ticks", 2]
        os.symlink("z.csv", self.folder / "link.csv")
        for output in ["z.csv", "./z.csv", self.folder / "z.csv", "link.csv"]:
            self.assert_kept("one file", *run, "--series", "z.csv", "-o", output, code=2)
        self.assert_kept("one file", *run, "--series", "-", "-o", "/dev/stdout", code=2)

    def test_a_file_that_was_not_read_is_replaced(self):
        self.put("e.json", {"sprite": self.picture("a.png")})
        shutil.copy(self.folder / "a.png", self.folder / "b.png")
        self.data("render", "e.json", *SMALL, "-o", "b.png")
        with Image.open(self.folder / "b.png") as image:
            self.assertEqual(image.size, (32, 32))

    def test_show_into_another_folder_keeps_the_way_to_a_sprite(self):
        self.picture("art/a.png")
        self.put("art/e.json", {"sprite": "a.png"})
        (self.folder / "copies").mkdir()
        self.data("show", "art/e.json", "--short", "-o", "copies/e.json")
        self.assertEqual(json.loads((self.folder / "copies/e.json").read_text())["sprite"], "../art/a.png")

    def test_a_device_is_no_folder(self):
        self.put("e.json", {"sprite": self.picture("a.png")})
        self.assertEqual(self.text("show", "e.json", "-o", "/dev/stdout"), self.text("show", "e.json"))
        words = ["import", SAMPLES / "fountain.pex", "--texture", "a.png", "-o"]
        self.assertEqual(self.call(*words, "/dev/stdout"), self.call(*words, "-"))

    def test_a_frame_that_is_a_link_stays_one(self):
        self.put("elsewhere/kept.png", "old")
        os.symlink("elsewhere/kept.png", self.folder / "f1.png")
        self.data("render", "sparks", *FEW, "-o", "f%d.png")
        self.assertTrue((self.folder / "f1.png").is_symlink())
        with Image.open(self.folder / "elsewhere/kept.png") as image:
            self.assertEqual(image.size, (32, 32))

    def test_a_short_scene_has_only_what_differs(self):
        for field in [{}, {"capacity": 9}, {"height": 7, "wind": [0.01, 0]}, {"diffusion": 0, "decay": 0},
                      {"edges": "open"}]:
            self.put("s.json", {"field": field})
            self.assertEqual(json.loads(self.text("show", "s.json", "--short"))["field"], field)
        for name in self.text("list", "--scenes").split():
            self.put("s.json", self.text("show", name, "--short"))
            self.assertEqual(self.text("show", "s.json"), self.text("show", name))

    def test_a_png_with_a_bad_colour_profile_is_read_in_silence(self):
        def chunk(kind, content):
            return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

        clean = (self.folder / self.picture("a.png")).read_bytes()
        self.put("e.json", {"sprite": "a.png"})
        expected = self.data("render", "e.json", *SMALL, "-o", "-")
        for extra in [chunk(b"iCCP", b"sRGB\0\0" + zlib.compress(bytes(range(200)))), chunk(b"gAMA", bytes(4)),
                      chunk(b"cHRM", bytes(32)), chunk(b"tEXt", b"a\0b")[:-1] + b"?"]:
            (self.folder / "a.png").write_bytes(clean[:33] + extra + clean[33:])
            self.assertEqual(self.data("render", "e.json", *SMALL, "-o", "-"), expected)


if __name__ == "__main__":
    unittest.main()
