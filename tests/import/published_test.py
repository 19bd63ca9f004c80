"""Every published effect imports, passes `check` and draws something."""

import io
import os
import sys
import unittest
from pathlib import Path

from foreign import ForeignTest
from PIL import Image

EFFECTS = Path(os.environ.get("REFERENCE_DATA_DIR", "absent")).resolve() / "effects"


class PublishedTest(ForeignTest):
    def draws(self, name, time):
        _, out, _ = self.call("render", name, "--at", time, "--size", "96x96", "--view", "-6,-6,6,6",
                              "--background", "transparent", "-o", "-")
        return Image.open(io.BytesIO(out)).getbbox() is not None

    def test_all(self):
        paths = [path for path in sorted(EFFECTS.rglob("*"))
                 if path.suffix in (".plist", ".pex", ".json") and path.parent.name != "images"]
        self.assertGreaterEqual(len(paths), 98)
        for path in paths:
            with self.subTest(path=path):
                _, err = self.convert(path)
                lacks_texture = path.parent.name.startswith(("old-", "damaged-"))
                self.assertEqual("soft disc" in err, lacks_texture, err)
                self.assertIn("valid effect", self.text("check", "out.json"))
                self.assertTrue(any(self.draws("out.json", time) for time in (0.3, 0.05, 1.5)))


if __name__ == "__main__":
    if not EFFECTS.is_dir():
        print(f"skipped: {EFFECTS} is absent")
        sys.exit(77)
    unittest.main()
