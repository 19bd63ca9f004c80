"""Reference images, the emitter's path and the handles of orbits, in a real window."""

import json
import unittest

import numpy as np
from PIL import Image

from session_test import MUTE, RED, EditorTest, shows_danger, wait_for

# In a window of 1280 by 720, with one emitter.
CHARACTER, IMAGE, OPACITY, IN_FRONT = (143, 90), (225, 90), (378, 90), (557, 90)
CLEAR_PATH = 510, 62
MIDDLE = 460, 319
VIEW, NOTICE = (slice(110, 570), slice(0, 810)), (slice(490, 570), slice(0, 810))
SQUARE = {**RED, "sprite": "square", "size_over_lifetime": [[2, 2], [2, 2]]}
GREEN, BLUE, PATH_HANDLE, ORBIT_HANDLE = (0, 255, 0), (0, 0, 255), (255, 186, 92), (255, 138, 196)


def box_of(pixels, color):
    """Left, top, right and bottom of that colour in the viewport, or None."""
    rows, columns = np.nonzero((pixels[VIEW] == color).all(axis=2))
    top = VIEW[0].start
    return (columns.min(), rows.min() + top, columns.max() + 1, rows.max() + top + 1) if len(rows) else None


def middle_of(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


class WorkspaceTest(EditorTest):
    def setUp(self):
        super().setUp()
        self.folder = self.directory / "fx"
        self.folder.mkdir()
        (self.folder / "a.json").write_text(json.dumps(SQUARE))
        Image.new("RGB", (64, 36), BLUE).save(self.folder / "sky.png")
        hero = Image.new("RGB", (2, 2), GREEN)
        hero.putpixel((0, 0), (255, 255, 0))
        hero.save(self.folder / "hero.png")

    def wait_for_box(self, editor, color, condition=bool):
        return box_of(editor.wait_for_pixels(
            lambda pixels: box_of(pixels, color) and condition(box_of(pixels, color)), color), color)

    def save(self, editor):
        """A slow editor may still have the title of the last save, so this waits for a new file."""
        workspace = self.folder / "a.json.workspace"

        def content():
            return workspace.exists() and workspace.read_text()
        before = content()
        editor.command("ctrl+s")
        wait_for(lambda: content() != before, "a new workspace")
        editor.wait_for_title("a.json - editor")
        return json.loads(content())

    def test_references_are_placed_and_outlive_save_as_and_a_moved_folder(self):
        editor = self.open("edit", "fx/a.json")
        editor.command("space", "r")
        editor.click(IMAGE)
        editor.enter(str(self.folder / "sky.png"))
        editor.click(OPACITY)
        editor.enter("50")
        editor.click(CHARACTER)
        editor.click(IMAGE)
        editor.enter(str(self.folder / "hero.png"))
        editor.click(IN_FRONT)
        left, top, right, bottom = self.wait_for_box(editor, GREEN)
        x, y = MIDDLE
        editor.drag((x + 50, y + 50), (x, y + 50), (x - 50, y + 70))
        self.wait_for_box(editor, GREEN, lambda box: abs(box[0] - (left - 100)) <= 1)
        corner = right - 100, bottom + 20
        editor.drag(corner, (corner[0] + 20, corner[1] + 20), (corner[0] + 40, corner[1] + 40))
        editor.command("r", "h", "ctrl+shift+s")
        editor.enter(str(self.folder / "b.json"))
        editor.wait_for_title("b.json - editor")
        # The dialogue may still be on screen when the title changes.
        self.wait_for_box(editor, GREEN, lambda box: abs(box[2] - box[0] - (right - left + 40)) <= 4)
        before = editor.pixels()
        placed = box_of(before, GREEN)
        # Sharp and in front, it has no colours but its two. The sky is half faded over the night.
        inside = before[placed[1]:placed[3], placed[0]:placed[2]].reshape(-1, 3)
        self.assertEqual({tuple(color) for color in inside}, {GREEN, (255, 255, 0)})
        np.testing.assert_allclose(before[300, 20], (4.5, 5, 136), atol=1.5)
        editor.command("ctrl+e", "Return", "Return")
        wait_for((self.folder / "b_sheet.json").exists, "the sheet")
        editor.command("Return")
        editor.enter("sky.png")
        editor.command("Return")
        editor.wait_for_pixels(lambda pixels: shows_danger(pixels[580:680, :300]), "a refusal")
        editor.press("ctrl+q")
        editor.finish()
        self.assertNotIn(".png", (self.folder / "b.json").read_text())
        self.assertFalse((self.folder / "a.json.workspace").exists())
        with Image.open(self.folder / "b_sheet.png") as sheet:
            self.assertEqual([sheet.getchannel(name).getextrema()[1] for name in "RGB"], [255, 0, 0])

        self.folder.rename(self.directory / "moved")
        for renderer in ("cpu", "gpu"):
            editor = self.open("edit", "moved/b.json", "--renderer", renderer)
            editor.command("space", "h")
            editor.wait_for_pixels(lambda pixels: (pixels[80:490, :920] == before[80:490, :920]).all(), "the same view")
            editor.press("ctrl+q")
            editor.finish()

    def test_the_path_is_undone_and_saved_with_the_mutes(self):
        editor = self.open("edit", "fx/a.json")
        x, y = middle_of(self.wait_for_box(editor, PATH_HANDLE))
        editor.drag((x, y), (x + 50, y), (x + 120, y), (x + 120, y))
        editor.click(MUTE)
        saved = self.save(editor)
        self.assertEqual(saved["muted"], [0])
        self.assertEqual(saved["path"]["places"][0], [0, 0])
        self.assertAlmostEqual(saved["path"]["places"][-1][0], 1, delta=0.02)  # 120 pixels a unit.
        editor.click(CLEAR_PATH)
        self.assertEqual(self.save(editor)["path"]["places"], [])
        editor.command("ctrl+z")
        self.assertEqual(self.save(editor), saved)
        editor.command("ctrl+z", "ctrl+z", "ctrl+s")
        wait_for(lambda: not (self.folder / "a.json.workspace").exists(), "nothing to remember")

        # The view is fitted to where the path leaves the emitter.
        path = {"places": [[2, 0]]}
        (self.folder / "a.json.workspace").write_text(json.dumps({"path": path}))
        editor.command("ctrl+o")
        editor.enter(str(self.folder / "a.json"))
        editor.click(CLEAR_PATH)
        self.wait_for_box(editor, PATH_HANDLE, lambda box: abs(middle_of(box)[0] - (x - 240)) <= 2)
        editor.command("ctrl+z")
        self.wait_for_box(editor, PATH_HANDLE, lambda box: abs(middle_of(box)[0] - x) <= 2)

    def test_bad_images_and_a_broken_workspace_leave_the_document_alone(self):
        (self.folder / "empty.png").touch()
        Image.new("1", (5000, 8)).save(self.folder / "huge.png")
        sidecar = self.folder / "a.json.workspace"
        for text, image in (("{", None), ('{"character": {"image": "gone.png"}}', None),
                            ("{}", "empty.png"), ("{}", "huge.png")):
            sidecar.write_text(text)
            editor = self.open("edit", "fx/a.json")
            editor.command("space")
            if image:
                editor.command("r")
                editor.click(IMAGE)
                editor.enter(str(self.folder / image))
            editor.wait_for_pixels(lambda pixels: shows_danger(pixels[NOTICE]), "a message")
            editor.wait_for_color(0)
            editor.press("ctrl+q")
            editor.finish()
            self.assertEqual(sidecar.read_text(), text)

    def test_an_orbit_is_shaped_by_its_handles(self):
        # Clear particles leave the view at its closest: 120 pixels a unit, about the emitter.
        orbit = {"start_radius": [0.9, 1.1], "end_radius": 0.5, "angular_velocity_degrees": 180}
        path = self.folder / "a.json"
        path.write_text(json.dumps({"color_over_lifetime": [[1, 1, 1, 0]] * 2, "orbit": orbit}))
        editor = self.open("edit", "fx/a.json")
        editor.command("space")
        self.wait_for_box(editor, ORBIT_HANDLE)
        x, y = MIDDLE
        editor.drag((x + 110, y - 110), (x, y - 150), (x - 150, y))
        editor.drag((x, y + 134), (x, y + 100), (x, y + 74))
        editor.drag((x + 134, y), (x + 200, y), (x + 254, y))
        editor.drag((x - 74, y), (x - 60, y), (x - 44, y))
        editor.command("ctrl+s")
        editor.wait_for_title("a.json - editor")
        saved = json.loads(path.read_text())["orbit"]
        np.testing.assert_allclose(saved["start_radius"], (1.9, 2.1), atol=0.02)
        np.testing.assert_allclose(saved["end_radius"], 0.25, atol=0.02)
        np.testing.assert_allclose(saved["squash"], 0.5, atol=0.02)
        np.testing.assert_allclose(saved["angular_velocity_degrees"], 720, atol=5)


if __name__ == "__main__":
    unittest.main()
