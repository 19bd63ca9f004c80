"""The examples of docs/effects.md and the table of docs/gallery.md, against the program."""

import json
import re
import sys
import unittest
from pathlib import Path

from program import PRESETS, ProgramTest

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tools"))
from effect_pictures import PAGE, examples  # noqa: E402


class Manual(ProgramTest):
    def test_every_snippet_has_its_picture_and_no_picture_is_left_over(self):
        pictures = [example.picture for example in examples()]
        self.assertEqual(len(pictures), PAGE.read_text("utf-8").count("```json"))
        self.assertCountEqual(pictures, (ROOT / "docs/images/effects").iterdir())

    def test_every_snippet_is_valid_and_has_particles_at_each_of_its_moments(self):
        for example in examples():
            with self.subTest(example.picture.stem):
                words = example.write(self.folder)
                self.data("check", words[0])
                if scene_systems := json.loads(example.effect).get("systems"):
                    words = [self.put("first.json", scene_systems[0]["effect"]), "--world", words[0]]
                for moment in example.moments:
                    self.assertGreater(self.text("sample", *words, "--at", moment).count("\n"), 1)

    def test_the_gallery_page_lists_the_gallery(self):
        rows = re.findall(r"^\| `(\w+)`", (ROOT / "docs/gallery.md").read_text("utf-8"), re.M)
        self.assertEqual(PRESETS + rows, self.text("list", "--all").split())


if __name__ == "__main__":
    unittest.main()
