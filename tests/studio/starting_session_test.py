"""Starting a new effect in the editor's window, and typing into it."""

import json
import subprocess
import unittest

import numpy as np
from PIL import Image
from session_test import PROGRAM, EditorTest, shows_danger, wait_for

# In a window of 1280 by 720.
BLANK, DISSOLVE, HIT_SPARK, MATERIALIZE, PIXEL_EXPLOSION, SLASH = (
    (x, y) for y in (220, 540) for x in (210, 630, 1050))
DONT_SAVE = 510, 390
FIRST_FOUND, FIRST_FOUND_MAXIMUM = (1100, 156), (1210, 156)  # The first row that a search leaves.
COIN, SPRITE_FILE = (1122, 350), (1040, 192)  # In the list that opens from there.
FOUND_TEXT = 1150, 185
TEXT, PIXEL_LOOK, SWEEP = (1150, 245), (1100, 305), (1150, 455)  # Of an emitter that has an image.
IMAGE, IMAGE_FILE = (1150, 215), (1040, 252)
FIRST_FILE = 640, 239  # Under the folder "state".
NOTICE = slice(480, 570), slice(40, 880)


class StartingTest(EditorTest):
    def new(self, place, name):
        editor = self.open("edit", "sparks")
        editor.command("ctrl+n")
        editor.click(place)
        editor.wait_for_title(f"{name} - editor")
        editor.command("space")
        return editor

    def find(self, editor, words):
        editor.command("ctrl+f")
        editor.enter(words)

    def save_as(self, editor, name):
        editor.command("ctrl+shift+s")
        editor.enter(name)
        editor.wait_for_title(f"{name}.json - editor")
        return json.loads((self.directory / f"{name}.json").read_text())

    def test_new_asks_about_unsaved_work_and_clears_the_search(self):
        editor = self.new(BLANK, "blank")
        self.find(editor, "drag")
        editor.click(FIRST_FOUND)
        editor.enter("3")
        editor.command("ctrl+n")
        editor.click(SLASH)
        editor.command("Escape")
        self.assertEqual(self.save_as(editor, "kept")["friction"], 3)
        editor.command("n")
        editor.click(SLASH)
        editor.click(DONT_SAVE)
        editor.wait_for_title("slash - editor")
        editor.command("space")
        editor.click(FIRST_FOUND)  # Without a search, this is the sprite.
        editor.click(COIN)
        saved = self.save_as(editor, "cut")
        self.assertNotIn("name", saved)
        self.assertEqual(saved["emitters"][0]["sprite"], "coin")

    def test_one_end_of_a_range_takes_the_other_along(self):
        editor = self.new(BLANK, "blank")
        self.find(editor, "speed")
        steps = ((FIRST_FOUND_MAXIMUM, "15", [2, 15]), (FIRST_FOUND, "20", [20, 20]),
                 (FIRST_FOUND_MAXIMUM, "0.5", [0.5, 0.5]))
        for index, (place, typed, expected) in enumerate(steps):
            editor.click(place)
            editor.enter(typed)
            self.assertEqual(self.save_as(editor, f"step{index}")["speed"], expected)
        editor.command("ctrl+z")
        self.assertEqual(self.save_as(editor, "undone")["speed"], [20, 20])

    def test_a_sprite_brings_its_settings_in_one_undo_step(self):
        Image.new("RGBA", (16, 24), "red").save(self.directory / "hero.png")
        editor = self.new(BLANK, "blank")
        editor.click(FIRST_FOUND)
        editor.click(COIN)
        coin = self.save_as(editor, "coin")
        self.assertEqual((coin["flipbook"]["columns"], coin["flipbook"]["rows"]), (4, 2))
        editor.click(FIRST_FOUND)
        editor.click(SPRITE_FILE)
        editor.enter("hero.png")
        hero = self.save_as(editor, "hero")
        width, height = hero["size_over_lifetime"][0]
        self.assertAlmostEqual(width / height, 16 / 24, places=6)
        self.assertEqual((hero["filter"], hero.get("flipbook")), ("nearest", None))
        editor.command("ctrl+z")
        self.assertEqual(self.save_as(editor, "undone"), coin)

    def test_open_lists_an_effect_and_not_its_sheet(self):
        (self.directory / "z.json").write_text("{}")
        subprocess.run([PROGRAM, "render", "z.json", "--sheet", "2x1", "--size", "8x8", "-o", "a.png"],
                       cwd=self.directory, check=True)
        (self.directory / "state").mkdir()
        editor = self.open("edit", "sparks")
        editor.command("space", "ctrl+o")
        editor.click(FIRST_FILE)
        editor.command("Return")
        editor.wait_for_title("z.json - editor")

    def test_a_word_is_saved_reopened_and_changed(self):
        (self.directory / "word-text.png").write_text("mine")
        editor = self.new(BLANK, "blank")
        self.find(editor, "font")
        editor.click(FOUND_TEXT)
        editor.enter("Hello")
        shape = self.save_as(editor, "word")["shape"]
        self.assertEqual((shape["image"], shape["every_pixel"], shape["takes_color"]),
                         ("word-text-2.png", True, True))
        editor.press("ctrl+q")
        editor.finish()

        editor = self.open("edit", "word.json")
        editor.command("space")
        editor.click(TEXT)
        editor.command("ctrl+a", "BackSpace", "Return")
        editor.wait_for_pixels(lambda pixels: shows_danger(pixels[NOTICE]), "the refusal")
        editor.wait_for_title("word.json - editor")
        editor.click(PIXEL_LOOK)
        editor.command("ctrl+s")
        wait_for(lambda: "word-text-3.png" in (self.directory / "word.json").read_text(), "the new look")
        self.assertEqual((self.directory / "word-text.png").read_text(), "mine")
        with Image.open(self.directory / "word-text-2.png") as smooth:
            self.assertEqual(smooth.text["Sillage text"], "64 smooth Hello")
            self.assertGreater(len(smooth.getchannel("A").getcolors()), 50)
        with Image.open(self.directory / "word-text-3.png") as sharp:
            self.assertEqual(sharp.text["Sillage text"], "64 pixel Hello")
            ink = np.asarray(sharp.getchannel("A"))
        self.assertEqual(set(ink.flat), {0, 255})

        # The image is 4 units wide, and the effect starts as that image.
        height, width = ink.shape
        top = 2 * height / width
        subprocess.run([PROGRAM, "render", "word.json", "--at", "0", "--size", f"{width}x{height}", "--view",
                        f"-2,{-top},2,{top}", "--background", "transparent", "-o", "first.png"],
                       cwd=self.directory, check=True)
        with Image.open(self.directory / "first.png") as first:
            np.testing.assert_array_equal(np.asarray(first.getchannel("A")), ink)

    def test_an_unsaved_word_outlives_undo_and_a_crash(self):
        editor = self.new(DISSOLVE, "dissolve")
        for word in ("First", "Second"):
            editor.click(TEXT)
            editor.enter(word)
        editor.wait_for_title("dissolve* - editor")
        editor.command("ctrl+z", "ctrl+z")
        editor.wait_for_title("dissolve - editor")
        editor.command("ctrl+y")
        editor.wait_for_title("dissolve* - editor")
        first, = (path for path in self.directory.glob("state/sillage/text/*.png") if b"First" in path.read_bytes())
        wait_for(lambda: any(first.name.encode() in copy.read_bytes() for copy in self.copies()), "the copy")
        editor.kill()

        editor = self.open("edit", "smoke")
        editor.settle()
        editor.command("Return", "space")
        shapes = [emitter["shape"] for emitter in self.save_as(editor, "back")["emitters"]]
        self.assertEqual([shape["image"] for shape in shapes], ["back-text.png"] * 4)
        with Image.open(self.directory / "back-text.png") as image:
            self.assertEqual(image.text["Sillage text"], "64 smooth First")
        editor.press("ctrl+q")
        editor.finish()

    def test_a_chosen_image_outlives_a_crash_and_a_bad_one_changes_nothing(self):
        Image.new("RGBA", (6, 4), "red").save(self.directory / "logo.png")
        Image.new("RGBA", (6, 4)).save(self.directory / "clear.png")
        editor = self.new(DISSOLVE, "dissolve")
        for name in ("logo.png", "clear.png"):
            editor.click(IMAGE)
            editor.click(IMAGE_FILE)
            editor.enter(name)
        editor.wait_for_pixels(lambda pixels: shows_danger(pixels[NOTICE]), "the refusal")
        wait_for(lambda: any(b"logo.png" in copy.read_bytes() for copy in self.copies()), "the copy")
        editor.kill()

        editor = self.open("edit", "smoke")
        editor.settle()
        editor.command("Return", "space")
        shapes = [emitter["shape"] for emitter in self.save_as(editor, "back")["emitters"]]
        self.assertEqual([shape["image"] for shape in shapes], ["logo.png"] * 4)

    def test_the_layers_of_a_dissolve_share_their_text_and_sweep(self):
        editor = self.new(DISSOLVE, "dissolve")
        editor.click(TEXT)
        editor.enter("Victory")
        editor.click(SWEEP)
        editor.enter("1.5")
        shapes = [emitter["shape"] for emitter in self.save_as(editor, "won")["emitters"]]
        self.assertEqual([(shape["image"], shape["sweep_seconds"]) for shape in shapes],
                         [("won-text.png", 1.5)] * 4)


if __name__ == "__main__":
    unittest.main()
