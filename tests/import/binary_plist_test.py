"""Binary plists, as Python's plistlib writes them, open like the same list in XML."""

import base64
import datetime
import gzip
import os
import plistlib
import struct
import unittest
from pathlib import Path

from foreign import PLIST, ForeignTest, image_bytes

EFFECTS = Path(os.environ.get("REFERENCE_DATA_DIR", "absent")).resolve() / "effects"


def binary(values):
    return plistlib.dumps(values, fmt=plistlib.FMT_BINARY)


def assembled(*objects):
    """A plist of encoded objects, the first on top, with references of one byte."""
    body, table = b"bplist00", b""
    for each in objects:
        table += struct.pack(">I", len(body))
        body += each
    return body + table + struct.pack(">6xBBQQQ", 4, 1, len(objects), 0, len(body))


class BinaryPlistTest(ForeignTest):
    def fountain(self, **more):
        return {**plistlib.loads(self.source(PLIST).encode()), **more}

    def assert_like_xml(self, values):
        expected = self.convert(self.write("effect", plistlib.dumps(values)))
        self.assertEqual(self.convert(self.write("effect", binary(values))), expected)
        return expected

    def test_every_type_of_value(self):
        self.write("é語😀.png", image_bytes("PNG"))
        effect, err = self.assert_like_xml(self.fountain(
            gravityx=-70000, gravityy=300, speed=70000, angle="90", rotationIsDir=True,
            absolutePosition=False, textureFileName="é語😀.png", huge=2**64 - 1, nested={"a": [1]},
            saved=datetime.datetime(2020, 1, 1), **{f"key{i}": i for i in range(300)}))
        self.assertEqual((effect["gravity"], effect["speed"], effect["face_launch"], effect["sprite"]),
                         ([-700, 3], [700, 700], True, "out.png"))
        self.assertIn("huge: not known", err)

    def test_an_embedded_texture_as_text_or_as_data(self):
        for padding in range(3):
            packed = gzip.compress(image_bytes("PNG")) + bytes(padding)
            for data in packed, base64.b64encode(packed).decode():
                effect, err = self.assert_like_xml(self.fountain(textureFileName="", textureImageData=data))
                self.assertEqual((effect["sprite"], err), ("out.png", ""))

    def test_a_real_of_four_bytes(self):
        name = self.write("effect", assembled(
            b"\xd2\1\2\3\4", b"\x5cmaxParticles", b"\x5f\x10\x10particleLifespan", b"\x10\x0a",
            b"\x22" + struct.pack(">f", 2.5)))
        effect, _ = self.convert(name)
        self.assertEqual(effect["lifetime"], [2.5, 2.5])

    def test_other_commands_and_scenes_open_it_with_its_texture(self):
        name = self.write("effect", binary(self.fountain()))
        self.assertIn("valid effect", self.text("check", name))
        self.assertIn("valid scene", self.text("check", self.put("s.json", {"systems": [{"effect": "./effect"}]})))
        picture = ["--at", 1, "--size", "64x64", "-o", "-"]
        self.assertEqual(self.data("render", name, *picture), self.data("render", PLIST, *picture))
        self.assert_fails(1, ["import", PLIST, "-o", name], "never replaced")

    def test_a_bad_one_is_refused_with_the_cause(self):
        whole, pair, key = binary(self.fountain()), b"\xd1\1\2", b"\x51a"
        long_text = "x" * (1 << 20)
        for content, cause in [
            (whole[:6], "no trailer"), (whole[:-1], "cut short"), (whole[:len(whole) // 2], "cut short"),
            (b"bplist15" + whole[8:], "version is 15"), (binary([1]), "is no effect"),
            (binary(self.fountain(Speed=1)), "is given twice"),
            (binary(self.fountain(speed=float("nan"))), "speed is"),
            (binary({f"k{i}": 0 for i in range(1025)}), "more than 1024 keys"),
            (binary({f"k{i}": long_text for i in range(1000)}), "limit of 8388608 bytes"),
            (assembled(pair, key), "an object that it does not have"),
            (assembled(pair, b"\x10\1", key), "a key is no string"),
            (assembled(pair, key, b"\x5f\x13" + b"\xff" * 8), "longer than the file"),
            (assembled(pair, key, b"\x5f"), "has no length"),
            (assembled(pair, key, b"\x21\0\0"), "a number has a size"),
            (assembled(pair, key, b"\x52a\0"), "holds a NUL"),
            (assembled(b"\xd1\1\0", key), "maxParticles is 0 or missing"),  # It contains itself.
        ]:
            with self.subTest(cause):
                self.assert_fails(1, ["import", self.write("bad", content)], "bad: ", cause)

    @unittest.skipUnless(EFFECTS.is_dir(), f"the published effects are not in {EFFECTS}")
    def test_published_plists(self):
        paths = sorted(EFFECTS.rglob("*.plist"))
        self.assertGreaterEqual(len(paths), 25)
        for path in paths:
            with self.subTest(path):
                self.assert_like_xml(plistlib.loads(path.read_bytes()))


if __name__ == "__main__":
    unittest.main()
