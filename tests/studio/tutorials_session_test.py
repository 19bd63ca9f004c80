"""The three jobs of docs/tutorials.md, by its steps, with the exports read back."""

import json
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

from export_session_test import HEIGHT, PIXEL_ART_TAB
from session_test import FORMATS, HEX_COLOR, LAST_COLOR_KEY, PICTURE_TAB, EditorTest, wait_for
from starting_session_test import DISSOLVE, PIXEL_EXPLOSION, SLASH, SWEEP, TEXT
from workspace_session_test import CHARACTER, IMAGE

DOCS = Path(__file__).resolve().parents[2] / "docs"

# In a window of 1280 by 720.
REFERENCE_HEIGHT, TEXT_SIZE = (300, 90), (1150, 275)
PREVIEW, NO_BACKGROUND, SUPERSAMPLE = (150, 150), (138, 404), (198, 434)
BESIDE_PANEL = slice(80, 480), slice(300, 915)
FIRE = ("#FF5010", "#E01030"), ("#FF5A1E", "#C81E3C"), ("#FFD040", "#FF8A1E")


def cut_to(mask, picture):
    rows, columns = np.nonzero(mask)
    return picture[rows.min():rows.max() + 1, columns.min():columns.max() + 1]


def resized(picture, like):
    return np.asarray(Image.fromarray(picture.astype("uint8")).resize(like.shape[1::-1], Image.Resampling.NEAREST))


class TutorialsTest(EditorTest):
    def setUp(self):
        super().setUp()
        with Image.open(DOCS / "images/recipes/shooter.webp") as screenshot:
            screenshot.save(self.directory / "level.png")
        with Image.open(DOCS / "examples/shooter/art/sprites.png") as sprites:
            sprites.crop((0, 0, 16, 16)).save(self.directory / "hero.png")

    def fill(self, editor, place, text):
        editor.click(place)
        editor.enter(text)

    def start(self, starter):
        """Leaves the reference's buttons showing."""
        editor = self.open("edit")
        editor.command("ctrl+n")
        editor.click(starter)
        editor.command("space", "Home", "shift+Right", "r")
        self.fill(editor, IMAGE, "level.png")
        return editor

    def save_and_reopen(self, editor, name):
        editor.command("ctrl+s")
        editor.enter(name)
        editor.wait_for_title(f"{name}.json - editor")
        editor.press("ctrl+q")
        editor.finish()
        editor = self.open("edit", f"{name}.json")
        editor.command("space", "Home", "shift+Right", "ctrl+e")
        return editor

    def export(self, editor, name):
        editor.command("Return", "Return")
        wait_for((self.directory / name).exists, name)

    def export_sheet(self, editor, name):
        """Its cells, and the pivot in pixels."""
        self.export(editor, f"{name}_sheet.json")
        wait_for((self.directory / f"{name}_sheet.png").exists, "the sheet")
        frames = list(json.loads((self.directory / f"{name}_sheet.json").read_text())["frames"].values())
        with Image.open(self.directory / f"{name}_sheet.png") as sheet:
            pixels = np.asarray(sheet.convert("RGBA"), dtype=int)
        boxes = [frame["frame"] for frame in frames]
        cells = np.array([pixels[box["y"]:box["y"] + box["h"], box["x"]:box["x"] + box["w"]] for box in boxes])
        return cells, (frames[0]["pivot"]["x"] * boxes[0]["w"], frames[0]["pivot"]["y"] * boxes[0]["h"])

    def test_a_sword_slash(self):
        editor = self.start(SLASH)
        editor.click(CHARACTER)
        self.fill(editor, IMAGE, "hero.png")
        self.fill(editor, REFERENCE_HEIGHT, "3")
        editor.command("r")
        for first, last in FIRE:
            self.fill(editor, HEX_COLOR, first)
            editor.click(LAST_COLOR_KEY)
            self.fill(editor, HEX_COLOR, last)
            editor.command("Down")
        cells, (x, y) = self.export_sheet(self.save_and_reopen(editor, "slash"), "slash")

        self.assertEqual(cells.shape, (16, 256, 256, 4))
        red, _, blue, alpha = np.moveaxis(cells, 3, 0)
        self.assertTrue((red >= blue)[alpha > 32].all(), "some of the starter's blue is left")
        self.assertGreater((red > blue + 100)[alpha > 128].mean(), 0.4)
        self.assertFalse(alpha[:, round(y), round(x)].any(), "a reference is in the export")
        rows, columns = np.mgrid[:256, :256]
        angles = [np.degrees(np.arctan2(((y - rows) * cell).sum(), ((columns - x) * cell).sum())) for cell in alpha]
        self.assertTrue((np.diff(angles) < 0).all(), f"it does not swing clockwise: {angles}")
        self.assertGreater(angles[0] - angles[-1], 120)

    def test_a_pixel_explosion(self):
        editor = self.start(PIXEL_EXPLOSION)
        self.fill(editor, REFERENCE_HEIGHT, "48")
        editor.command("r", "n")
        editor = self.save_and_reopen(editor, "boom")
        editor.click(PIXEL_ART_TAB)
        editor.click(PREVIEW)
        cells, _ = self.export_sheet(editor, "boom")

        self.assertEqual(cells.shape, (16, 32, 32, 4))
        self.assertEqual(set(cells[..., 3].flat), {0, 255})
        is_opaque = cells[..., 3] == 255
        palette = np.unique(cells[is_opaque][:, :3], axis=0)
        self.assertEqual(len(palette), 8)
        self.assertTrue(is_opaque.any(axis=(1, 2)).all(), "a cell is empty")
        self.assertEqual(is_opaque.sum(), is_opaque[:, 1:-1, 1:-1].sum(), "the frame cuts it off")

        # Ten ticks in, at 20 frames a second, the viewport has the fourth cell, with the level around it.
        cell = cut_to(is_opaque[3], cells[3])
        is_fire = cell[..., 3] == 255

        def shows_the_cell(pixels):
            view = pixels[BESIDE_PANEL]
            mask = sum((view == color).all(axis=2) for color in np.unique(cell[is_fire][:, :3], axis=0)) > 0
            if not mask.any():
                return False
            shown = resized(cut_to(mask, view), cell)
            return (shown == cell[..., :3])[is_fire].all() and len(np.unique(shown[~is_fire], axis=0)) > 10
        editor.wait_for_pixels(shows_the_cell, "the exported pixels over the background")

    def test_a_word_that_dissolves(self):
        editor = self.start(DISSOLVE)
        editor.command("r")
        for place, text in ((TEXT, "VICTORY"), (TEXT_SIZE, "128"), (SWEEP, "1.2")):
            self.fill(editor, place, text)
        editor = self.save_and_reopen(editor, "victory")
        editor.click(FORMATS[2])
        self.fill(editor, HEIGHT, "320")
        editor.click(PICTURE_TAB)
        editor.click(NO_BACKGROUND)
        self.fill(editor, SUPERSAMPLE, "2")
        self.export(editor, "victory.webp")

        with Image.open(self.directory / "victory.webp") as animation:
            frames = np.array([np.asarray(frame.convert("RGBA")) for frame in ImageSequence.Iterator(animation)])
        with Image.open(self.directory / "victory-text.png") as text:
            ink = np.asarray(text.getchannel("A")) > 127
        self.assertEqual(frames.shape[1:], (320, 512, 4))
        is_letter = frames[0, ..., 3] > 127
        word = cut_to(is_letter, is_letter)
        self.assertGreater((resized(cut_to(ink, ink), word) == word).mean(), 0.95)
        # The first letters are gone while the last one still stands, and in the end all are.
        columns = np.nonzero(is_letter)[1]
        stands = frames[:, is_letter, 3] > 127
        first_gone = np.argmax(stands[:, columns < np.percentile(columns, 25)].mean(axis=1) < 0.1)
        self.assertGreater(first_gone, 0)
        self.assertGreater(stands[first_gone, columns > np.percentile(columns, 90)].mean(), 0.95)
        self.assertFalse(stands[-1].any())


if __name__ == "__main__":
    unittest.main()
