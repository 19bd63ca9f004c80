"""A folder with a small effect in each format: the same fountain, with a 4 x 2 texture."""

import base64
import csv
import io
import json
import re
import shutil
import sys
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1] / "cli"))
from program import ProgramTest  # noqa: E402

SAMPLES = Path(__file__).parent / "samples"
PLIST, PEX, PIXI = NAMES = ("fountain.plist", "fountain.pex", "fountain.json")
COLOR = (200, 100, 50, 128)


def image_bytes(kind):
    stream = io.BytesIO()
    Image.new("RGBA", (4, 2), COLOR).save(stream, kind)
    return stream.getvalue()


class ForeignTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES, self.folder, dirs_exist_ok=True)
        self.write("dot.png", image_bytes("PNG"))

    def write(self, name, data):
        (self.folder / name).write_bytes(data)
        return name

    def source(self, name):
        return (self.folder / name).read_text()

    def plist(self, **keys):
        """The sample with other values, or more keys."""
        text = self.source(PLIST)
        for key, value in keys.items():
            text = re.sub(f"<key>{key}</key>\\s*<\\w+>[^<]*</\\w+>", "", text)
            text = text.replace("</dict>", f"<key>{key}</key><string>{value}</string></dict>")
        return self.put("more.plist", text)

    def embedding(self, data, **keys):
        return self.plist(textureFileName="", textureImageData=base64.encodebytes(data).decode(), **keys)

    def pixi(self, *behaviors, **keys):
        root = {**json.loads(self.source(PIXI)), **keys}
        root["behaviors"] = [*root["behaviors"][-1:],
                             *({"type": kind, "config": config} for kind, config in behaviors)]
        return self.put("more.json", root)

    def convert(self, name, *options):
        """The effect, and the warnings."""
        code, _, err = self.call("import", name, "-o", "out.json", *options)
        self.assertEqual(code, 0, err)
        return json.loads(self.source("out.json")), err

    def particles(self, name, time):
        code, out, err = self.call("sample", name, "--at", time)
        self.assertEqual(code, 0, err)
        rows = [{key: float(value) for key, value in row.items()}
                for row in csv.DictReader(io.StringIO(out.decode()))]
        self.assertTrue(rows)
        return rows

    def assert_near(self, particle, **expected):
        for key, value in expected.items():
            self.assertAlmostEqual(particle[key], value, delta=2e-3, msg=key)
