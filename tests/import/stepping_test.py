"""Imported effects play as their own runtimes would. stepping_compare.py says how closely."""

import os
import tempfile
import unittest
from pathlib import Path

from stepping_compare import describe, import_emitters, misses, simulate
from stepping_pex import Pex
from stepping_pixi import Pixi
from stepping_plist import Plist
from stepping_samples import write_samples

EFFECTS = Path(os.environ.get("REFERENCE_DATA_DIR", "absent")) / "effects"


def load(path, texture):
    if path.suffix == ".json":
        return Pixi(path, texture)
    return Pex(path) if path.suffix == ".pex" else Plist(path)


def published_files():
    """Each file with the texture that it has to be given: an old pixi file's, or an atlas."""
    files = dict.fromkeys([*EFFECTS.glob("plist/*/*.plist"), *EFFECTS.glob("pex/*/*.pex"),
                           *EFFECTS.glob("pixi/*/*.json")])
    for line in (EFFECTS / "pixi/TEXTURES.tsv").read_text().splitlines():
        name, first_texture, *_ = line.split()
        path = EFFECTS / "pixi" / name
        if name.startswith("old") or first_texture.endswith(".json"):
            files[path] = path.parent / first_texture
    return files


class SteppingTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.samples = write_samples(self.folder)

    def compare(self, path, texture, **changes):
        emitters = [{**emitter, **changes}
                    for emitter in import_emitters(path, texture, self.folder)]
        return misses(simulate(load(path, texture)), emitters, self.folder)

    def test_small_files_of_every_format_agree(self):
        for path, texture in self.samples.items():
            with self.subTest(path.name):
                self.assertEqual(describe(self.compare(path, texture)), "")

    def test_a_wrong_conversion_is_noticed(self):
        for name, changes, figure in [
                ("jet.pex", {"direction": [0.5, 0.866], "gravity": [0.1, -0.9]}, "centroid y"),
                ("swirl.plist", {"radial_acceleration": 0}, "centroid y"),
                ("swirl.plist", {"tangential_acceleration": 0}, "centroid x"),
                ("jet.plist", {"direction_spread_degrees": 90}, "spread y"),
                ("jet.plist", {"emission": {"rate": 230}}, "count"),
                ("pairs.json", {"variation": {"size": 1}}, "width"),
                ("pairs.json", {"palette": [[1, 0.8, 1, 1]]}, "green")]:
            with self.subTest(name, changes=changes):
                path = self.folder / name
                gaps = self.compare(path, self.samples[path], **changes)
                self.assertIn(figure, [gap.figure for gap in gaps])

    @unittest.skipUnless(EFFECTS.is_dir(), f"the published effects are not in {EFFECTS}")
    def test_nine_in_ten_published_files_agree(self):
        files = published_files()
        missed = [f"{path.relative_to(EFFECTS)}: {describe(gaps)}" for path in sorted(files)
                  if (gaps := self.compare(path, files[path]))]
        print(f"\n{len(files) - len(missed)} of {len(files)} files agree", *missed, sep="\n")
        self.assertGreaterEqual(len(files), 98)
        self.assertLessEqual(len(missed), len(files) // 10)


if __name__ == "__main__":
    unittest.main()
