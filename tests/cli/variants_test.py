"""Every reader of text gives the same result for a file however it was saved, and text stays text."""

import csv
import io
import json
import re
import unittest
from pathlib import Path

from PIL import Image
from program import ProgramTest

SAMPLES = Path(__file__).parents[1] / "import/samples"
ODD_NAME = "dé jà/語 %s #1.txt"

ANY_TEXT = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, high byte first and unmarked": lambda text: text.encode("utf-16-be"),
    "CRLF after a blank line": lambda text: ("\n" + text).replace("\n", "\r\n").encode(),
}
JSON = {
    "comments": lambda text: "// mine\n" + text.replace("{", "{/* a, b */", 1),
    "trailing commas": lambda text: re.sub(r"(?<=[\d\"])(?=[]}])", ",", text),
    "4.0 for 4": lambda text: re.sub(r"(?<=: )(\d+)(?=[,}])", r"\1.0", text),
}
CSV = {
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "blank rows": lambda text: text.replace("\n", "\n,,\n\n"),
    "a title": lambda text: "Run of 3 May\n" + text,
}
XML = {
    "comments": lambda text: text.replace("\n  <", "\n  <!-- é --><"),
    "decimal commas": lambda text: re.sub(r'(?<!version=")(\b\d+)\.(\d)', r"\1,\2", text),
    "a stale declaration":
        lambda text: '<?xml version="1.0" encoding="utf-16"?>' + text.split("?>")[-1],
    "Latin-1": lambda text: ('<?xml version="1.0" encoding="ISO-8859-1"?>'
                             + text.split("?>")[-1] + "<!-- é -->").encode("latin-1"),
}

EFFECT = '{"format": 1, "name": "Fumée", "emission": {"burst": 4}, "speed": [1, 2.5]}\n'
FIELD = {"width": 3, "height": 2, "deposits": [{"tick": 1, "position": [0.1, 0.2]}]}
ATLAS = json.dumps({"meta": {"image": "dot.png"},
                    "frames": {"a": {"frame": {"x": 1, "y": 0, "w": 2, "h": 2}}}})


class Variants(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / ODD_NAME).parent.mkdir()
        for folder in self.folder, (self.folder / ODD_NAME).parent:
            Image.new("RGBA", (4, 2), "red").save(folder / "dot.png")

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def field(self, **keys):
        return self.data("field", self.put("scene.json", {"field": {**FIELD, **keys}}), "--ticks", 3)

    def follow(self, name):
        return self.data("sample", "smoke", "--set", "simulation_space=world", "--at", 2,
                         "--path", name)

    def imported(self, name, *options):
        self.data("import", name, "-o", "out.json", *options)
        return {**json.loads((self.folder / "out.json").read_text()), "name": None}

    def with_atlas(self, name):
        pixi = (SAMPLES / "fountain.json").read_text().replace("dot.png", "a")
        return self.imported(self.put("pixi.json", pixi), "--texture", name)

    def assert_all_alike(self, text, variants, read):
        expected = read(self.write("clean.txt", text))
        for what, change in {**ANY_TEXT, **variants}.items():
            with self.subTest(what):
                self.assertNotEqual(change(text), text)
                self.assertEqual(read(self.write(ODD_NAME, change(text))), expected)

    def test_effects_and_scenes(self):
        self.assert_all_alike(EFFECT, JSON, lambda name: self.data("show", name))
        self.assert_all_alike(json.dumps({"field": FIELD}), JSON,
                              lambda name: self.data("field", name, "--ticks", 3))

    def test_grids_masks_and_winds(self):
        self.assert_all_alike("0,1.5,2\n3,0.25,1\n", CSV, lambda name: self.field(initial=name))
        self.assert_all_alike("0,0.5,0\n0,0,0\n", CSV, lambda name: self.field(walls=[{"mask": name}]))
        self.assert_all_alike("0,0.1,-0.2,0\n0,0.3,0.1,0\n", CSV, lambda name: self.field(
            flow={"type": "faces", "faces_x": name, "faces_z": ["3*0"] * 3}))

    def test_paths(self):
        self.assert_all_alike("t,y,x\n0,1,-6.5\n1.5,0,3\n", CSV, self.follow)

    def test_imports(self):
        for name, variants in ("fountain.plist", XML), ("fountain.pex", XML), ("fountain.json", JSON):
            with self.subTest(name):
                self.assert_all_alike((SAMPLES / name).read_text(), variants, self.imported)
        self.assert_all_alike(ATLAS, JSON, self.with_atlas)

    def test_what_is_ambiguous_is_refused_with_the_cause(self):
        plist, pex, pixi = ((SAMPLES / f"fountain.{kind}").read_text()
                            for kind in ("plist", "pex", "json"))
        for text, old, new, cause in [
            (EFFECT, '"speed"', '"name": "a", "speed"', "name is given twice"),
            (EFFECT, '"format": 1', '"format": 2, "glow": 1', "newer version"),
            ('{"field": {}}', "{}", '{"decay": 0, "decay": 1}', "field.decay is given twice"),
            ('{"field": {}}', "{}", '{"heat": 1}, "format": 2', "newer version"),
            (plist, "</dict>", "<key>Speed</key><real>1</real></dict>", "Speed is given twice"),
            (plist, '<plist version="1.0"', '<plist version="2.0"', "newer than 1.0"),
            (pex, "<angle", '<speed value="1"/><angle', "line 8: speed is given twice"),
            (pex, '"300.0"', '"1,500"', 'speed is "1,500"'),
            (pixi, '"frequency"', '"Frequency": 1, "frequency"', "requency is given twice"),
            (pixi, '"x": 50', '"x": 50, "x": 5', "behaviors[4].config.accel.x is given twice"),
        ]:
            with self.subTest(cause):
                self.assert_fails(1, ["check", self.put("in.txt", text.replace(old, new))], cause)

    def test_a_broken_atlas_is_refused_with_the_cause(self):
        pixi = self.put("pixi.json", (SAMPLES / "fountain.json").read_text())
        for old, new, cause in [('"w": 2', '"w": 2, "w": 1', "frames.a.frame.w is given twice"),
                                ('"w": 2', '"w": NaN', "found 'NaN'"), ("frames", "f", '"frames"'),
                                ("dot.png", "gone.png", 'meta.image is "gone.png"')]:
            atlas = self.put("atlas.json", ATLAS.replace(old, new))
            self.assert_fails(1, ["import", pixi, "--texture", atlas], "atlas.json: ", cause)
        self.put(atlas, ATLAS)
        self.assert_fails(1, ["import", pixi, *["--texture", atlas] * 2], "only one atlas")


class Text(ProgramTest):
    def test_a_probes_name_is_one_cell_and_no_formula(self):
        names = {"=1+1": "'=1+1", "@a": "'@a", "-b": "'-b", "mass": "'mass", "a;b": "a;b",
                 "%s é": "%s é"}
        scene = self.put("a.json", {"field": {"probes": [{"name": name} for name in names]}})
        header, *rows = csv.reader(io.StringIO(self.text("field", scene, "--ticks", 1, "--series", "-")))
        self.assertEqual(header[-len(names):], list(names.values()))
        self.assertEqual([len(row) for row in rows], [len(header)] * 2)
        for name in "a,b", 'a"b', "a\nb":
            self.assert_fails(1, ["check", self.put("a.json", {"field": {"probes": [{"name": name}]}})],
                              "name")

    def test_a_sheets_description_holds_any_name(self):
        name = 'a "b" \\ é\t'
        self.data("render", "sparks", "--sheet", "1x1", "--size", "8x8", "--at", 0.2,
                  "-o", name + ".png")
        sheet = json.loads((self.folder / (name + ".json")).read_text("utf-8"))
        self.assertEqual((sheet["meta"]["image"], *sheet["frames"]), (name + ".png", name + "_000"))
        self.assert_fails(1, ["render", "sparks", "--sheet", "1x1", "-o", "\udce9.png"], "UTF-8")

    def test_a_message_holds_no_command_for_a_terminal_or_for_printf(self):
        bait = "%s%n\x1b[2J\x9b"
        pixi = json.loads((SAMPLES / "fountain.json").read_text().replace("dot.png", "%s%n"))
        for command, name, content in [
            ("check", "a", {bait: 1}), ("check", "a", {"name": bait}), ("check", "a", {**pixi, bait: 1}),
            ("check", "a", {"systems": [{"effect": bait}]}), ("check", bait, {}), ("check", bait, "["),
            ("show", bait, {"sprite": "gone.png"}), ("check", bait, pixi),
            ("check", "a", {"emitters": [{"name": "%s%n", "friction": -1}]}),
        ]:
            with self.subTest(name=name, content=content):
                _, out, err = self.call(command, self.put(name, content))
                self.assertIn("%s%n", out.decode() + err)
                self.assertNotRegex(out.decode() + err, "[\x1b\x9b]")


if __name__ == "__main__":
    unittest.main()
