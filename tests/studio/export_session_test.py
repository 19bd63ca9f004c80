"""The export's panel in a real window: its preview, its crop frame and pixel art."""

import filecmp
import json
import subprocess
import unittest

import numpy as np
from PIL import Image

from session_test import FORMATS, HEX_COLOR, PROGRAM, EditorTest, shows_danger, wait_for

# In a window of 1280 by 720.
PREVIEW = slice(50, 306), slice(22, 278)
WIDTH, HEIGHT, COLUMNS, ROWS = (150, 404), (245, 404), (150, 434), (245, 434)
PIXEL_ART_TAB, PIXEL_ART, OUTLINE, COUNT, FILE = (240, 374), (24, 404), (122, 434), (198, 464), (258, 464)
VIEW, NOTICE = (slice(80, 570), slice(300, 915)), (slice(490, 570), slice(300, 915))
CORNER_HANDLE = 190, 195, 209
CHEQUERS = (44, 46, 56), (54, 57, 68)
SQUARE = {"sprite": "square", "emission": {"burst": 1}, "lifetime": 1,
          "size_over_lifetime": [[2, 2], [2, 2]], "color_over_lifetime": [[1, 0, 0, 1]] * 2}


def preview_equals(pixels, frame):
    """Whether the panel shows these 32 by 32 pixels, each as 8 by 8."""
    large = np.asarray(frame.convert("RGBA"), dtype=int).repeat(8, axis=0).repeat(8, axis=1)
    shown = pixels[PREVIEW]
    is_clear = sum((shown == color).all(axis=2) for color in CHEQUERS) > 0
    return np.where(large[..., 3] == 0, is_clear, (shown == large[..., :3]).all(axis=2)).all()


class ExportTest(EditorTest):
    def open_panel(self, name, *numbers):
        editor = self.open("edit", name)
        editor.command("space", "Home", "ctrl+e")
        for place, number in zip((WIDTH, HEIGHT, COLUMNS, ROWS), numbers):
            editor.click(place)
            editor.enter(str(number))
        return editor

    def export(self, editor, name):
        editor.command("Return")
        editor.enter(name)
        wait_for((self.directory / name).exists, name)
        editor.settle()
        with Image.open(self.directory / name) as picture:
            return picture.convert("RGBA")

    def test_the_preview_is_the_exported_pixel_art_and_the_settings_are_remembered(self):
        editor = self.open_panel("explosion", 32, 32, 4, 4)
        for place in (PIXEL_ART_TAB, PIXEL_ART, OUTLINE, COUNT):
            editor.click(place)
        sheet = self.export(editor, "one.png")
        subprocess.run([PROGRAM, "render", "explosion", "--size", "32x32", "--sheet", "4x4", "--pixel-art",
                        "--outline", "#000000", "--palette", "8", "-o", "cli.png"], cwd=self.directory, check=True)
        self.assertTrue(filecmp.cmp(self.directory / "one.png", self.directory / "cli.png", shallow=False))
        frames = [sheet.crop((x, y, x + 32, y + 32)) for y in range(0, 136, 34) for x in range(0, 136, 34)]
        editor.wait_for_pixels(lambda pixels: preview_equals(pixels, frames[0]), "the first frame")
        editor.command(*["shift+Right"] * 9)
        editor.wait_for_pixels(lambda pixels: preview_equals(pixels, frames[-1]), "the last frame")
        editor.command("space")
        editor.wait_for_pixels(lambda pixels: any(preview_equals(pixels, frame) for frame in frames[2:12]),
                               "the preview to play")
        editor.command("ctrl+s")
        editor.enter("boom")
        editor.press("ctrl+q")
        editor.finish()

        editor = self.open_panel("boom.json")
        self.export(editor, "two.png")
        self.assertTrue(filecmp.cmp(self.directory / "two.png", self.directory / "cli.png", shallow=False))

    def test_the_preview_follows_an_edit_and_the_frame_is_dragged_into_a_crop(self):
        (self.directory / "a.json").write_text(json.dumps(SQUARE))
        editor = self.open_panel("a.json", 32, 32, 1, 1)
        editor.click(HEX_COLOR)
        editor.enter("#00FF00")
        editor.wait_for_pixels(lambda pixels: tuple(pixels[178, 150]) == (0, 255, 0), "a green preview")
        editor.command("f")
        rows, columns = np.nonzero((editor.pixels()[VIEW] == CORNER_HANDLE).all(axis=2))
        left, right = columns.min() + 303, columns.max() + 297
        top, bottom = rows.min() + 83, rows.max() + 77
        side = right - left
        # Half the size from the top left, and then a quarter of the old side up and to the left.
        editor.drag((right, bottom), (right - 20, bottom - 20), (left + side // 2, top + side // 2))
        grip = left + side // 2, top + side // 4
        editor.drag(grip, (grip[0] - side // 4, grip[1] - side // 4))
        frame = self.export(editor, "crop.png")
        np.testing.assert_allclose(frame.getchannel("A").getbbox(), (17, 17, 32, 32), atol=2)
        editor.command("ctrl+z", "ctrl+z")
        whole = self.export(editor, "whole.png")
        np.testing.assert_allclose(whole.getchannel("A").getbbox(), (1, 1, 31, 31), atol=1)

    def test_a_palette_is_taken_from_a_file_and_a_bad_one_changes_nothing(self):
        (self.directory / "a.json").write_text(json.dumps(SQUARE))
        (self.directory / "two.hex").write_text("C02040\n2040C0\n")
        (self.directory / "empty.gpl").touch()
        editor = self.open_panel("a.json", 32, 32)
        editor.click(PIXEL_ART_TAB)
        editor.click(PIXEL_ART)
        editor.command("ctrl+s")
        editor.click(FILE)
        editor.enter("empty.gpl")
        editor.wait_for_pixels(lambda pixels: shows_danger(pixels[NOTICE]), "a message")
        editor.wait_for_title("a.json - editor")
        editor.click(FILE)
        editor.enter("two.hex")
        editor.wait_for_pixels(lambda pixels: tuple(pixels[178, 150]) == tuple(pixels[520, 20]) == (192, 32, 64),
                               "the preview and the swatch")
        (self.directory / "two.hex").write_text("E01010\n0000FF\n\n")
        editor.wait_for_pixels(lambda pixels: tuple(pixels[178, 150]) == (224, 16, 16), "the new palette")
        editor.click(FORMATS[1])
        animation = self.export(editor, "a.gif")
        self.assertEqual((animation.getpixel((256, 256)), animation.getpixel((0, 0))[3]), ((224, 16, 16, 255), 0))


if __name__ == "__main__":
    unittest.main()
