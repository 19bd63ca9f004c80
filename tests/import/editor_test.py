"""A foreign file in the editor, in a real window."""

import json
import plistlib
import sys
import unittest
from pathlib import Path

from foreign import PIXI, PLIST, ForeignTest
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
from desktop import Desktop, Window, wait_for  # noqa: E402


class EditorTest(ForeignTest):
    def test_saving_makes_a_new_file_with_its_texture(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        desktop.environment["XDG_STATE_HOME"] = str(self.folder / "state")
        original = self.source(PIXI)
        editor = Window(desktop, self.folder, "edit", PIXI)
        self.addCleanup(editor.kill)
        editor.find()
        for key in "ctrl+s", "Return":
            editor.press("shift", "shift", "shift", key)  # Each key event takes a frame.
        saved = self.folder / "fountain-imported.json"
        wait_for(saved.exists, "the new file")
        self.assertEqual(json.loads(saved.read_text())["sprite"], "fountain-imported.png")
        with Image.open(self.folder / "fountain-imported.png") as image:
            self.assertEqual(image.size, (4, 2))
        self.assertEqual(self.source(PIXI), original)

    def test_a_binary_plist_opens_in_the_window_and_the_editor(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        display = {**desktop.environment, "XDG_STATE_HOME": str(self.folder / "state")}
        values = {**plistlib.loads(self.source(PLIST).encode()), "sparkle": 1}
        name = self.write("effect.bin", plistlib.dumps(values, fmt=plistlib.FMT_BINARY))
        for words in [name], ["edit", name]:
            code, _, err = self.call(*words, "--frames", 1, env=display)
            self.assertEqual((code, err.count("sparkle: not known")), (0, 1), (words, err))

    def test_losses_are_printed_once(self):
        desktop = Desktop(24)
        self.addCleanup(desktop.close)
        display = {**desktop.environment, "XDG_STATE_HOME": str(self.folder / "state")}
        effect = self.plist(sparkle=1)
        scene = self.put("scene.json", {"systems": [{"effect": effect}] * 2})
        for words in ["edit", effect], ["lab", scene], ["lab", scene, "--seed", 1]:
            code, _, err = self.call(*words, "--frames", 1, env=display)
            self.assertEqual((code, err.count("sparkle")), (0, 1), (words, err))


if __name__ == "__main__":
    unittest.main()
