"""Bad files are refused, nothing is lost silently, and nothing is written astray."""

import gzip
import json
import os
import resource
import struct
import unittest

from foreign import NAMES, PEX, PIXI, PLIST, ForeignTest, image_bytes
from PIL import Image


class GuardsTest(ForeignTest):
    def assert_refused_cheaply(self, name, cause):
        with self.start("import", name, "-o", "out.json") as process:
            err = process.stderr.read().decode()
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(os.waitstatus_to_exitcode(status), 1, err)
        self.assertIn(cause, err)
        self.assertLess(usage.ru_utime + usage.ru_stime, 1)  # A busy machine adds nothing to these.
        self.assertLess(usage.ru_maxrss, 256 * 1024)
        self.assertFalse(list(self.folder.glob("out*")))

    def test_truncation(self):
        for name in NAMES:
            text = self.source(name).rstrip()
            for length in 0, 9, len(text) // 2, len(text) - 1:
                self.assert_refused_cheaply(self.put("cut", text[:length]), "cut: ")

    def test_deep_nesting(self):
        self.assert_refused_cheaply(self.put("deep", "<plist>" + "<dict>" * 10**5), "nested")
        self.assert_refused_cheaply(self.put("deep", '{"behaviors":' + "[" * 10**6), "deep: ")

    def test_entity_expansion(self):
        entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))
        text = f'<!DOCTYPE plist [<!ENTITY e0 "ha">{entities}]><plist>&e10;</plist>'
        self.assert_refused_cheaply(self.put("laughs", text), "entities")

    def test_texture_bombs(self):
        self.assert_refused_cheaply(self.embedding(gzip.compress(bytes(40 << 20))), "33554432 bytes")
        png = image_bytes("PNG")
        png = png[:16] + struct.pack(">II", 12000, 12000) + png[24:]
        self.assert_refused_cheaply(self.embedding(png), "too large")
        tiff = b"MM\0*" + struct.pack(">IHHHIIHHIII", 8, 2, 256, 4, 1, 30000, 257, 4, 1, 30000, 0)
        self.assert_refused_cheaply(self.embedding(tiff), "too large")

    def test_bad_values_are_named(self):
        for key, value in ("speed", "fast"), ("speed", "1e99"), ("emitterType", 2), ("maxParticles", 0):
            self.assert_fails(1, ["import", self.plist(**{key: value})], key)

    def test_losses_are_listed_by_key_and_strict_fails_on_them(self):
        name = self.plist(sparkle=1, blendFuncSource=775)
        for words, code in (["check", name], 0), (["import", name, "--strict", "-o", "out.json"], 1):
            actual, _, err = self.call(*words)
            self.assertEqual(actual, code)
            self.assertIn("sparkle: ", err)
            self.assertIn("blendFuncSource: ", err)
        self.assertFalse(list(self.folder.glob("out*")))
        for name in NAMES:
            self.data("import", name, "--strict", "-o", "out.json")

    def test_a_texture_name_never_decides_what_is_written(self):
        (self.folder / "a/b").mkdir(parents=True)
        for name in "../dot.png", str(self.folder / "a/dot.png"), "..\\..\\dot.png":
            self.plist(textureFileName=name)
            before = set(self.folder.rglob("*"))
            self.data("import", "more.plist", "-o", "a/b/new.json")
            written = set(self.folder.rglob("*")) - before
            self.assertEqual(written, {self.folder / "a/b/new.json", self.folder / "a/b/new.png"})
            for path in written:
                path.unlink()

    def test_neither_the_source_nor_another_image_is_replaced(self):
        self.assert_fails(1, ["import", PLIST, "-o", PEX], "never replaced")
        large = self.put("large.plist", "<plist>" + " " * (5 << 20))
        self.assert_fails(1, ["import", PLIST, "-o", large], "never replaced")
        self.put("out.png", "mine")
        for _ in range(2):
            self.assertEqual(self.convert(PLIST)[0]["sprite"], "out-2.png")
        self.assertEqual(self.source("out.png"), "mine")

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_no_file_that_was_read_is_replaced_however_it_is_spelt(self):
        self.put("atlas.json", {"meta": {"image": "page.png"},
                                "frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}})
        self.write("page.png", image_bytes("PNG"))
        self.put("broken.png", "no picture")
        framed = self.put("framed.json", self.source(PIXI).replace("dot.png", "a"))
        (self.folder / "sub").mkdir()
        for number, (words, victim) in enumerate([
            ([PLIST], PLIST), ([PLIST], "dot.png"), ([PEX], "dot.png"), ([PIXI], "dot.png"),
            ([self.plist(textureFileName="broken.png")], "broken.png"),
            ([PLIST, "--texture", "page.png"], "page.png"), ([framed], "atlas.json"),
            ([framed], "page.png"), ([PLIST, "--texture", "atlas.json"], "atlas.json"),
            ([PLIST, "--texture", "atlas.json"], "page.png"),
        ]):
            soft, hard = f"sub/soft{number}", f"sub/hard{number}"
            os.symlink("../" + victim, self.folder / soft)
            os.link(self.folder / victim, self.folder / hard)
            before = self.files()
            for spelling in victim, "./sub/../" + victim, self.folder / victim, soft, hard:
                with self.subTest(words=words, output=spelling):
                    self.assert_fails(1, ["import", *words, "-o", spelling], "replace", victim)
                    self.assertEqual(self.files(), before)

    def test_render_never_replaces_the_texture_of_a_foreign_file(self):
        scene = self.put("scene.json", {"systems": [{"effect": PLIST}]})
        before = self.files()
        for source in *NAMES, scene:
            for options in ["--at", 1], ["--sheet", "2x2", "--duration", 1]:
                self.assert_fails(1, ["render", source, *options, "--size", "8x8", "-o", "./dot.png"],
                                  "replace the input")
        self.assertEqual(self.files(), before)

    def test_an_earlier_result_beside_an_atlas_is_replaced(self):
        self.put("z.json", {"meta": {"image": "dot.png"},
                            "frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}})
        framed = self.put("framed.json", self.source(PIXI).replace("dot.png", "a"))
        self.assertEqual(self.convert(framed, "--strict"), self.convert(framed, "--strict"))

    def test_the_effect_never_takes_its_sprites_name(self):
        os.symlink("link.png", self.folder / "link.json")
        for name, sprite in ("new.png", "new-2.png"), ("link.json", "link-2.png"):
            self.data("import", PLIST, "-o", name)
            self.assertEqual(json.loads(self.source(name))["sprite"], sprite)
            self.assertEqual((self.folder / sprite).read_bytes()[:4], b"\x89PNG")

    def test_a_sprite_is_not_left_behind_when_the_effect_cannot_be_written(self):
        Image.new("RGBA", (1, 1)).save(self.folder / "dot.png")
        self.put("out.json", "old")
        before = self.files()
        # Room for the sprite, and none for the effect.
        self.assert_fails(1, ["import", PLIST, "-o", "out.json"], "out.json: cannot write it",
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)))
        self.assertEqual(self.files(), before)


if __name__ == "__main__":
    unittest.main()
