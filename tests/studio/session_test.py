"""The editor in a real window, driven as an artist would drive it."""

import filecmp
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "window"))
from desktop import PROGRAM, Desktop, Window, wait_for

# In a window of 1280 by 720.
HEX_COLOR, LAST_WIDTH_KEY, MUTE, VIEWPORT = (1095, 554), (1243, 250), (166, 676), (460, 300)
LAST_COLOR_KEY = 1250, 408
FORMATS = (115, 344), (185, 344), (255, 344)  # After the sheet.
PICTURE_TAB, LEAVE_OUT_PROPS = (150, 374), (24, 524)  # For a sheet.
OUTCOME = slice(580, 680), slice(0, 300)
RED = {"emission": {"rate": 4}, "prewarm": True, "size_over_lifetime": [[4, 4], [4, 4]],
       "color_over_lifetime": [[1, 0, 0, 1], [1, 0, 0, 1]]}


def shows_danger(pixels):
    """Whether they have text in the colour of a refusal."""
    return (abs(pixels - (255, 116, 116)).sum(axis=2) < 40).any()


class Editor(Window):
    def settle(self):
        """Each key event takes a frame, so this lets six pass on a machine of any speed."""
        self.press("shift", "shift", "shift")

    def command(self, *keys):
        for key in keys:
            self.press(key)
            self.settle()

    def click(self, place):
        self.point_at(*place)
        self.xdotool("click", 1)
        self.settle()

    def enter(self, text):
        self.press("ctrl+a")
        self.xdotool("type", "--", text)
        self.command("Return")

    def drag(self, first, *places):
        self.point_at(*first)
        self.xdotool("mousedown", 1)
        for place in places:
            self.point_at(*place)
            self.settle()
        self.xdotool("mouseup", 1)
        self.settle()

    def wait_for_color(self, channel):
        """A patch of pure red, green or blue in the viewport, or with None of none of them."""
        def shows(pixels):
            x, y = VIEWPORT
            patch = pixels[y - 60:y + 60, x - 60:x + 60].mean(axis=(0, 1))
            return list(patch > 150) == [index == channel for index in range(3)]
        self.wait_for_pixels(shows, f"channel {channel} alone")


class EditorTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.desktop = Desktop(24)
        self.addCleanup(self.desktop.close)
        self.desktop.environment["XDG_STATE_HOME"] = str(self.directory / "state")
        self.desktop.run("xdotool", "mousemove", 0, 0)

    def open(self, *arguments):
        editor = Editor(self.desktop, self.directory, *arguments)
        self.addCleanup(editor.kill)
        editor.find()
        return editor

    def copies(self):
        return list(self.directory.glob("state/sillage/*.unsaved"))


class SessionTest(EditorTest):
    def test_from_a_preset_to_a_sheet_and_back(self):
        editor = self.open("edit", "sparks")
        editor.command("space")
        editor.click(HEX_COLOR)
        editor.enter("#00FF00")
        editor.command("ctrl+f")
        editor.enter("size_over")
        x, y = LAST_WIDTH_KEY
        editor.drag((x, y), (x, y - 15), (x, y - 35))
        editor.command("a", "n", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
        editor.wait_for_title("sparks - editor")
        editor.command("ctrl+y", "ctrl+y", "ctrl+y", "ctrl+s")
        editor.enter("mine")
        editor.wait_for_title("mine.json - editor")
        editor.command("ctrl+e", "Return", "Return")
        wait_for(lambda: all((self.directory / f"mine_sheet.{ending}").exists()
                             for ending in ("png", "json")), "the sheet")
        editor.command("Escape")
        editor.press("ctrl+q")
        editor.finish()

        path = self.directory / "mine.json"
        text = path.read_text()
        first, added = json.loads(text)["emitters"]
        expected = json.loads(subprocess.check_output([PROGRAM, "show", "sparks", "--short"]))
        del expected["format"], expected["name"]
        expected["color_over_lifetime"][0][:3] = [0, 1, 0]
        width = first["size_over_lifetime"][1][0]
        self.assertAlmostEqual(width, 1.1, delta=0.1)
        expected["size_over_lifetime"][1][0] = width
        self.assertEqual(first, expected)
        self.assertEqual(added["name"], "emitter_2")
        self.assertEqual(len(json.loads((self.directory / "mine_sheet.json").read_text())["frames"]), 64)
        with Image.open(self.directory / "mine_sheet.png") as sheet:
            self.assertIsNotNone(sheet.getchannel("A").getbbox())

        editor = self.open("edit", "mine.json")
        editor.command("space", "n", "ctrl+s")
        wait_for(lambda: path.read_text() != text, "the new seed")
        editor.command("ctrl+z", "ctrl+s")
        wait_for(lambda: path.read_text() == text, "the same file")
        editor.press("ctrl+q")
        editor.finish()
        self.assertEqual(self.copies(), [])

    def test_e_reloading_muting_a_crash_and_the_question_on_quitting(self):
        path = self.directory / "red.json"
        path.write_text(json.dumps(RED))
        editor = self.open("red.json")
        editor.press("e")
        editor.wait_for_title("red.json - editor")
        editor.command("space")
        editor.wait_for_color(0)
        path.write_text(json.dumps({**RED, "color_over_lifetime": [[0, 0, 1, 1]] * 2}))
        editor.wait_for_color(2)
        editor.click(MUTE)
        editor.wait_for_color(None)
        editor.command("ctrl+z", "n")
        wait_for(self.copies, "the copy of unsaved work")
        editor.kill()

        editor = self.open("edit", "smoke", "--renderer", "gpu")
        editor.settle()
        editor.command("Return")
        editor.wait_for_title("red.json* - editor")
        editor.wait_for_color(2)
        editor.command("space", "ctrl+q", "Escape", "n", "ctrl+q")
        editor.press("Return")
        editor.finish()
        self.assertEqual(json.loads(path.read_text())["seed_salt"], 2)
        self.assertEqual(self.copies(), [])

    def test_e_goes_back_to_the_demo_which_plays_what_was_saved(self):
        path = self.directory / "red.json"
        path.write_text(json.dumps(RED))
        editor = self.open("red.json")
        editor.press("e")
        editor.wait_for_title("red.json - editor")
        editor.command("space")
        editor.click(HEX_COLOR)
        editor.enter("#00FF00")
        editor.command("ctrl+shift+s")
        editor.enter("green")
        editor.command("n", "e", "Escape")
        editor.wait_for_title("green.json* - editor")
        editor.command("e", "Return")
        editor.wait_for_title("LOCAL")
        self.assertEqual(json.loads((self.directory / "green.json").read_text())["seed_salt"], 1)
        editor.press("e")
        editor.wait_for_title("green.json - editor")
        editor.press("ctrl+q")
        editor.finish()
        self.assertEqual(self.copies(), [])

    def test_delete_over_a_curve_spares_the_emitter_and_a_signal_keeps_the_work(self):
        path = self.directory / "two.json"
        curved = {**RED, "size_over_lifetime": {"keys": [[0, [4, 4]], [0.5, [2, 2]], [1, [4, 4]]]}}
        path.write_text(json.dumps({"emitters": [curved, RED]}))
        editor = self.open("edit", "two.json")
        editor.command("space", "ctrl+f")
        editor.enter("size_over")
        editor.point_at(1100, 250)
        editor.settle()
        editor.command("Delete", "F2")
        name = "Typed_At_Full_Speed_0123456789"
        editor.xdotool("type", "--delay", 0, name)
        editor.command("Return", "ctrl+s")
        wait_for(lambda: name in path.read_text(), "the name")
        editor.press("n")
        editor.wait_for_title("two.json* - editor")
        editor.process.terminate()
        editor.finish()

        editor = self.open("edit", "smoke")
        editor.settle()
        editor.command("Return", "ctrl+s")
        editor.wait_for_title("two.json - editor")
        first, _ = json.loads(path.read_text())["emitters"]
        self.assertEqual((first["name"], first["seed_salt"]), (name, 1))
        self.assertEqual(first["size_over_lifetime"], {"keys": [[0.5, [2, 2]], [1, [4, 4]]]})

    def test_the_export_dialogue_writes_each_format_and_follows_a_changed_sprite(self):
        Image.new("RGB", (4, 4), "red").save(self.directory / "dot.png")
        effect = {**RED, "sprite": "dot.png", "color_over_lifetime": [[1, 1, 1, 1]] * 2}
        (self.directory / "a.json").write_text(json.dumps(effect))
        editor = self.open("edit", "a.json")
        editor.command("space")
        editor.wait_for_color(0)
        Image.new("RGB", (8, 8), "lime").save(self.directory / "dot.png")
        editor.wait_for_color(1)
        # A short effect keeps the exports quick.
        flash = {**effect, "emission": {"burst": 1}, "prewarm": False, "lifetime": 0.1}
        (self.directory / "flash.json").write_text(json.dumps(flash))
        editor.command("ctrl+o")
        editor.enter("flash.json")
        editor.wait_for_title("flash.json - editor")
        editor.command("space", "ctrl+e")
        for place, name in zip(FORMATS, ("flash_001.png", "flash.gif", "flash.webp")):
            editor.click(place)
            editor.command("Return", "Return")
            wait_for((self.directory / name).exists, name)
            with Image.open(self.directory / name) as picture:
                middle = picture.convert("RGB").getpixel((picture.width // 2, picture.height // 2))
            self.assertEqual([value > 200 for value in middle], [False, True, False])
        for pattern in ("_%03d.png", ".gif", ".webp"):
            subprocess.run([PROGRAM, "render", "flash.json", "--tight", "-o", "cli" + pattern],
                           cwd=self.directory, check=True)
            ending = pattern.replace("%03d", "001")
            self.assertTrue(filecmp.cmp(self.directory / f"flash{ending}",
                                        self.directory / f"cli{ending}", shallow=False), ending)

    def test_what_is_typed_for_one_key_stays_there_when_another_is_clicked(self):
        path = self.directory / "red.json"
        path.write_text(json.dumps(RED))
        editor = self.open("edit", "red.json")
        editor.command("space")
        editor.click(HEX_COLOR)
        editor.xdotool("type", "#00FF00")
        editor.click(LAST_COLOR_KEY)
        editor.command("ctrl+s")
        editor.press("ctrl+q")
        editor.finish()
        self.assertEqual(json.loads(path.read_text())["color_over_lifetime"], [[0, 1, 0, 1], [1, 0, 0, 1]])

    def test_an_export_is_as_long_as_what_can_be_seen(self):
        burst = {**RED, "emission": {"burst": 1}, "prewarm": False}
        emitters = [{**burst, "lifetime": 3}, {**burst, "lifetime": 0.2}]
        (self.directory / "two.json").write_text(json.dumps({"emitters": emitters}))
        editor = self.open("edit", "two.json")
        editor.command("space")
        editor.click(MUTE)
        editor.command("ctrl+e")
        editor.click(FORMATS[0])
        editor.command("Return", "Return")
        wait_for((self.directory / "two_000.png").exists, "the frames")
        editor.process.terminate()
        editor.finish()
        self.assertEqual(len(list(self.directory.glob("two_*.png"))), 6)  # 0.2 s at 30 a second.

    def test_an_export_leaves_out_props_as_render_does(self):
        emitters = [{**RED, "emission": {"burst": 1}, "prewarm": False},
                    {**RED, "prop": True, "spawn_offset": [6, 0]}]
        (self.directory / "two.json").write_text(json.dumps({"emitters": emitters}))
        editor = self.open("edit", "two.json")
        editor.command("space", "ctrl+e")
        editor.click(PICTURE_TAB)
        editor.click(LEAVE_OUT_PROPS)
        editor.command("Return", "Return")
        wait_for((self.directory / "two_sheet.png").exists, "the sheet")
        subprocess.run([PROGRAM, "render", "two.json", "--tight", "--no-props", "--sheet", "8x8", "-o", "cli.png"],
                       cwd=self.directory, check=True)
        self.assertTrue(filecmp.cmp(self.directory / "two_sheet.png", self.directory / "cli.png",
                                    shallow=False))

    def test_a_sheet_replaces_no_effect_and_no_sprite(self):
        for name in ("a.png", "dot.png"):
            Image.new("RGB", (4, 4), "red").save(self.directory / name)
        for name in ("a.json", "other.json"):
            (self.directory / name).write_text(json.dumps({**RED, "sprite": "dot.png"}))
        before = {path: path.read_bytes() for path in self.directory.glob("*.*")}
        editor = self.open("edit", "a.json")
        editor.command("space")
        for name, answers in (("./a.png", ["Return"]), ("dot.png", ["Return"]), ("other.png", [])):
            editor.command("ctrl+e", "Return")
            editor.enter(name)
            editor.command(*answers)
            editor.wait_for_pixels(lambda pixels: shows_danger(pixels[OUTCOME]), f"a refusal of {name}")
            editor.command("Escape")
            editor.wait_for_color(0)
        self.assertEqual({path: path.read_bytes() for path in self.directory.glob("*.*")}, before)

    def test_shortcuts_work_on_layouts_without_latin_letters(self):
        # X11's codes of the keys that have these letters on a US keyboard.
        q, e, a, s, z, n, ctrl = 24, 26, 38, 39, 52, 57, 37
        path = self.directory / "red.json"
        for layout, letter in (("ru", "ф"), ("gr", "α")):
            with self.subTest(layout):
                path.write_text(json.dumps({**RED, "name": "red"}))
                self.desktop.run("setxkbmap", layout)
                editor = self.open("red.json")
                editor.press(e)
                editor.wait_for_title("red.json - editor")
                editor.command("space", n)
                editor.wait_for_title("red.json* - editor")
                editor.command(f"{ctrl}+{z}")
                editor.wait_for_title("red.json - editor")
                editor.command("F2", n, n, f"{ctrl}+{a}", a, "Return", f"{ctrl}+{s}")
                editor.press(f"{ctrl}+{q}")
                editor.finish()
                self.assertEqual(json.loads(path.read_text())["emitters"][0]["name"], letter)


if __name__ == "__main__":
    unittest.main()
