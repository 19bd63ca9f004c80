"""The Lua module inside LÖVE. scripts/love gives it a display, and the paths of three files to compare with."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
BINDING = ROOT / "src/bindings/love"
LIBRARY, CHECKSUMS, SILLAGE = (Path(path).resolve() for path in sys.argv[1:4])

BIG = {"emission": {"burst": 6}, "lifetime": 1, "speed": [4, 12], "direction_spread_degrees": 360,
       "size_over_lifetime": 4, "color_over_lifetime": "#ffe0c0c0", "sprite": "../art/tiles.png",
       "initial_rotation_degrees": [0, 360]}
EFFECTS = {
    **{blend: BIG | {"blend": blend} for blend in ("alpha", "additive", "multiply", "premultiplied")},
    "nearest": BIG | {"filter": "nearest", "sprite": "../art/tiny.png"},
    "sixteen_bits": BIG | {"sprite": "../art/deep.png"},
    "flipbook": BIG | {"flipbook": {"columns": 2, "rows": 2, "playback": "random"}},
    "atlas": BIG | {"sprite": "../art/atlas.json", "sprite_frame": "turned"},
    "ribbon": BIG | {"sprite": "strand", "size_over_lifetime": 1, "ribbon": {"seconds": 0.3}},
    "image_shape": {"lifetime": 1, "sprite": "../art/white.png", "filter": "nearest", "shape": {
        "type": "image", "image": "../art/tiny.png", "every_pixel": True, "takes_color": True, "size": [8, 8]}},
}


def write_art(folder):
    folder.mkdir()
    Image.new("RGB", (4, 4), "white").save(folder / "white.png")
    Image.new("RGB", (4, 4), "red").convert("P").save(folder / "red.png")
    (folder / "broken.png").write_bytes((folder / "white.png").read_bytes()[:30])
    y, x = np.mgrid[:128, :128]
    alpha = np.clip(30 * (28 - np.hypot(x % 64 - 32, y % 64 - 32)), 0, 255)
    tiles = np.dstack([2 * x, 255 * (alpha == 0), 2 * y, alpha]).astype(np.uint8)
    Image.fromarray(tiles).save(folder / "tiles.png")
    Image.fromarray(tiles[16::32, 16::32]).save(folder / "tiny.png")
    Image.fromarray((512 * x).astype(np.uint16)).save(folder / "deep.png")
    frame = {"frame": {"x": 64, "y": 0, "w": 128, "h": 64}, "rotated": True}
    (folder / "atlas.json").write_text(json.dumps({"frames": {"turned": frame}, "meta": {"image": "tiles.png"}}))


def declarations(text):
    text = re.sub(r'//.*|#ifdef __cplusplus\n.*\n|#.*|SILLAGE_API', "", text)
    return [" ".join(statement.split()) for statement in text.split(";") if statement.strip()]


class LoveTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="sillage löve ")))
        self.game = self.folder / "game"
        shutil.copytree(HERE, self.game)
        shutil.copy(BINDING / "sillage.lua", self.game)
        shutil.copy(LIBRARY, self.game / "libsillage.so")
        write_art(self.game / "art")

    def love(self, *arguments, game=None, status=0):
        done = subprocess.run(["love", game or self.game, *arguments], capture_output=True, text=True, timeout=200,
                              env=os.environ | {"XDG_DATA_HOME": str(self.folder)}, cwd="/")
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else done.stdout

    def archive(self):
        return Path(shutil.make_archive(self.folder / "game", "zip", self.game)).rename(self.folder / "game.love")

    def test_the_declarations_are_those_of_the_header(self):
        own = re.search(r"ffi\.cdef\(\[\[(.*?)\]\]", (BINDING / "sillage.lua").read_text("utf-8"), re.S)[1]
        header = (ROOT / "src/include/sillage/abi.h").read_text("utf-8")
        self.assertGreater(len(declarations(own)), 25)
        self.assertEqual(set(declarations(own)) - set(declarations(header)), set())

    def test_the_api(self):
        self.love("api.lua")

    def test_checksums_equal_the_native_ones(self):
        native = subprocess.run([CHECKSUMS], capture_output=True, text=True, check=True).stdout.splitlines()
        self.assertGreater(len(native), 20)
        self.assertEqual(self.love("checksums.lua", *(line.split()[0] for line in native)).splitlines(), native)

    def test_pictures_from_an_archive_look_as_on_the_desktop(self):
        (self.game / "effects").mkdir()
        for name, effect in EFFECTS.items():
            (self.game / f"effects/{name}.json").write_text(json.dumps(effect))
        names = [f"effects/{name}.json" for name in EFFECTS] + ["campfire", "detonation", "portal"]
        self.love("pictures.lua", self.folder, *names, game=self.archive())
        for index, name in enumerate(names, 1):
            with self.subTest(name):
                subprocess.run([SILLAGE, "render", name, "--at", "0.4", "--size", "640x416", "--view=-10,-6.5,10,6.5",
                                "--background", "#405060", "-o", "desktop.png"], cwd=self.game, check=True,
                               capture_output=True)
                own, desktop = (np.asarray(Image.open(path).convert("RGB"), float)
                                for path in (self.folder / f"{index}.png", self.game / "desktop.png"))
                # A share of what the effect changes in the background. A GPU's triangles crease a ribbon's taper.
                difference = np.abs(own - desktop).sum() / np.abs(desktop - (0x40, 0x50, 0x60)).sum()
                self.assertLess(difference, 0.1 if "ribbon" in name else 0.06)

    def test_the_manuals_samples_draw(self):
        samples = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/love.md").read_text("utf-8"), re.S)
        self.assertEqual(samples[0].count("\n"), 5)
        shutil.copy(ROOT / "presets/gallery/campfire.json", self.game)
        for sample, bright_pixels in zip(samples, (3000, 30), strict=True):
            (self.game / "sample.lua").write_text(sample, "utf-8")
            self.assertGreater(int(self.love("play.lua", "sample.lua", "1.2")), bright_pixels)

    def test_the_example_plays_a_whole_night(self):
        shutil.copytree(BINDING / "example", self.game, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("main.lua", "conf.lua"))
        shutil.copy(BINDING / "example/main.lua", self.game / "example.lua")
        self.assertGreater(int(self.love("play.lua", "example.lua", "61")), 500)

    def test_the_library_may_lie_beside_an_archive_and_is_named_if_it_is_missing(self):
        (self.game / "start.lua").write_text('\nlocal sillage = require("sillage")\nprint(sillage.getPixelsPerUnit())')
        library = (self.game / "libsillage.so").rename(self.folder / "libsillage.so")
        archive = self.archive()
        self.assertEqual(self.love("start.lua", game=archive), "32\n")
        library.unlink()
        self.assertIn("start.lua:2: sillage: cannot load libsillage.so", self.love("start.lua", game=archive, status=1))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[4:])
