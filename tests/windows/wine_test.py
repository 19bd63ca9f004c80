"""The Windows zip under Wine, unpacked into a folder with a space and an accent in its name.

Usage: SILLAGE=build/sillage wine_test.py ZIP [TEST...]. The Linux program gives the results to
compare with. Screenshots go to the folder that $SCREENSHOTS names, if it names one.
"""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "window"), str(TESTS / "studio")]
from desktop import PATIENCE_SECONDS, PROGRAM, Desktop, Window, wait_for  # noqa: E402
from session_test import RED, Editor  # noqa: E402

ZIP = Path(sys.argv.pop(1)).resolve()
GREEN = {**RED, "color_over_lifetime": [[0, 1, 0, 1], [0, 1, 0, 1]]}
# No single code page of Windows holds all of these letters.
FOREIGN = "огонь 火 é"


class WineWindow(Editor):
    def __init__(self, case, *arguments):
        self.desktop = case.desktop
        self.process = case.start(*arguments, text=True)
        case.addCleanup(self.kill)
        self.find()
        self.wait_for_pixels(lambda pixels: (pixels.max(axis=2) > 150).sum() > 2000, "a picture")

    def _search(self):
        if self.process.poll() is not None:
            raise AssertionError(f"the program ended: {self.process.stderr.read()}")
        return self.desktop.run("xdotool", "search", "--onlyvisible", "--name", "^Sillage - ", check=False)

    def keep_screenshot(self, name):
        if "SCREENSHOTS" in os.environ:
            time.sleep(2)
            Image.fromarray(self.pixels().astype(np.uint8)).save(Path(os.environ["SCREENSHOTS"]) / f"{name}.png")


class WineTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "Mes téléchargements"
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(cls.home)
        cls.program, = cls.home.glob("*/sillage.exe")
        cls.desktop = Desktop(24)
        cls.addClassCleanup(cls.desktop.close)
        cls.prefix = ZIP.parent / "wine"
        cls.desktop.environment.update(WINEPREFIX=str(cls.prefix), WINEDEBUG="-all", LC_ALL="C.UTF-8",
                                       WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
        # Wine's own services start first, so that they do not inherit a test's pipes.
        cls.prefix.mkdir(exist_ok=True)
        for words in ["wineserver", "--persistent"], ["wineboot", "--init"]:
            subprocess.run(words, env=cls.desktop.environment, check=True, timeout=600,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        cls.addClassCleanup(cls.desktop.run, "wineserver", "--kill")

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="été ", dir=self.home))
        for copy in self.unsaved_copies():
            copy.unlink()
        self.desktop.run("xdotool", "mousemove", 0, 0)

    def unsaved_copies(self):
        return list(self.prefix.glob("drive_c/users/*/AppData/Local/sillage/*.unsaved"))

    def start(self, *words, **options):
        return subprocess.Popen(["wine", self.program, *map(str, words)], cwd=self.folder, stdin=subprocess.DEVNULL,
                                env=self.desktop.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                **options)

    def windows(self, *words, code=0):
        """Standard output, or after a failure standard error."""
        with self.start(*words) as process:
            try:
                out, err = process.communicate(timeout=PATIENCE_SECONDS)
            finally:
                process.kill()
        self.assertEqual(process.returncode, code, err)
        return out if code == 0 else err.decode()

    def linux(self, *words):
        return subprocess.check_output([os.path.abspath(PROGRAM), *map(str, words)], cwd=self.folder)

    def put(self, name, content):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(json.dumps(content))

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def pixels_of(self, name, frame=0):
        with Image.open(self.folder / name) as image:
            image.seek(frame)
            return np.asarray(image.convert("RGBA"))

    def test_the_shared_library_exports_its_calls_alone_and_runs(self):
        folder = self.program.parent
        listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", folder / "sillage.dll"], text=True)
        pins = re.findall(r"^CALL\((\w+)", (TESTS / "api/abi.c").read_text(), re.M)
        self.assertEqual(re.findall(r"^\t\[ *\d+\] ([a-zA-Z_]\w*)$", listing, re.M), sorted(pins))
        subprocess.run(["x86_64-w64-mingw32-gcc", f"-I{TESTS.parent}/src/include", TESTS / "api/abi.c",
                        folder / "sillage.dll", "-o", folder / "user.exe"], check=True)
        self.desktop.run("wine", folder / "user.exe")

    def test_commands_print_the_same_bytes_as_on_linux(self):
        for words in [["list", "--all"], ["show", "campfire"], ["show", "maze"], ["check", "smoke", "plume"],
                      ["sample", "volcano", "--at", 3.3], ["field", "chimney", "--ticks", 50],
                      ["field", "plume", "--ticks", 9, "--series", "-"]]:
            with self.subTest(words):
                self.assertEqual(self.windows(*words), self.linux(*words))

    def test_pictures_have_the_same_pixels_as_on_linux(self):
        for options, name, written in [([], "a.png", "a.png"), (["--sheet", "2x2"], "s.png", "s.png"),
                                       (["--duration", 0.2], "f%d.png", "f3.png"),
                                       (["--duration", 0.2], "a.gif", "a.gif"),
                                       (["--duration", 0.2, "--quality", 100], "a.webp", "a.webp")]:
            with self.subTest(name):
                words = ["render", "campfire", "--at", 1, "--size", "96x96", *options, "-o", name]
                self.linux(*words)
                expected = self.pixels_of(written)
                os.truncate(self.folder / written, 9)
                self.windows(*words)
                np.testing.assert_array_equal(self.pixels_of(written), expected)
        self.assertFalse([name for name in self.names() if name.startswith(".")])

    def test_foreign_names_and_backslashes(self):
        self.put(f"{FOREIGN}/{FOREIGN}.json", {"sprite": f"{FOREIGN}.png"})
        Image.new("RGB", (4, 4), "red").save(self.folder / FOREIGN / f"{FOREIGN}.png")
        effect = f"{FOREIGN}\\{FOREIGN}.json"
        absolute = "Z:" + str(self.folder).replace("/", "\\")
        self.assertIn(f"{effect}: valid effect", self.windows("check", effect).decode())
        self.windows("show", f"{absolute}\\{effect}", "-o", f".\\{FOREIGN}.json")
        copy = json.loads((self.folder / f"{FOREIGN}.json").read_text())
        self.assertEqual((copy["name"], copy["sprite"]), (FOREIGN, f"{FOREIGN}/{FOREIGN}.png"))
        for spelling in [f"{FOREIGN}\\{FOREIGN.upper()}.PNG", f"{absolute}\\{FOREIGN}/{FOREIGN}.png"]:
            self.assertIn("would replace the input", self.windows("render", effect, "-o", spelling, code=1))
        self.assertIn("one file", self.windows("field", "--ticks", 1, "--series", "é.csv", "-o", "É.CSV", code=2))
        self.assertIn(f"{FOREIGN}.jsn: cannot open it", self.windows("check", f"{FOREIGN}.jsn", code=1))

    def test_wildcards_which_the_shells_of_windows_leave_to_the_program(self):
        self.put("a.json", {})
        self.put("b.json", {})
        self.assertEqual(self.windows("check", "*.json"), self.linux("check", "a.json", "b.json"))

    def test_imports(self):
        for name in "fountain.pex", "fountain.plist", "fountain.json":
            source = os.path.relpath(TESTS / "import/samples" / name, self.folder)
            self.windows("import", source.replace("/", "\\"), "-o", "windows.json")
            self.linux("import", source, "-o", "linux.json")
            self.assertEqual(*(self.linux("sample", result, "--at", 1) for result in ("windows.json", "linux.json")))

    def test_ctrl_c_stops_a_slow_export_and_leaves_no_file(self):
        self.put("a.json", {"field": {"width": 2048, "height": 2048, "spacing": 0.0003, "deposits": [{}]}})
        for output in "a.gif", "a%d.png":
            with self.start("render", "a.json", "-o", output,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                try:
                    wait_for(lambda: len(self.names()) > 1, "the temporary file")
                    time.sleep(1)
                    process.send_signal(signal.SIGINT)
                    self.assertNotEqual(process.wait(timeout=20), 0)
                finally:
                    process.kill()
            self.assertEqual(self.names(), ["a.json"])

    def test_a_recording_made_on_linux_replays_to_the_same_checksum(self):
        window = Window(self.desktop, self.folder, "--record", "run.silrec")
        self.addCleanup(window.kill)
        window.find()
        window.press("3", "Tab", "c")
        window.wait_for_title("LOCAL and WORLD")
        window.point_at(300, 300)
        window.xdotool("mousedown", 1, "mousemove_relative", 90, 40, "sleep", 0.5, "mouseup", 1)
        window.press("Escape")
        printed = window.finish()
        self.assertEqual(self.windows("replay", "run.silrec").decode(),
                         f"ticks={printed['ticks']}\nchecksum={printed['checksum']}\n")
        for sample in (TESTS / "formats").glob("*.silrec"):
            self.assertEqual(self.windows("replay", sample), self.linux("replay", sample))

    def test_the_demo_draws_takes_keys_and_records(self):
        demo = WineWindow(self, "--record", f"{FOREIGN}.silrec")
        demo.keep_screenshot("demo")
        demo.press("8", "c")
        demo.wait_for_title("fountain - LOCAL and WORLD")
        demo.press("F12")
        wait_for((self.folder / "sillage-001.png").exists, "the screenshot")
        demo.press("Escape")
        checksum = demo.finish()["checksum"]
        self.assertIn(f"checksum={checksum}", self.linux("replay", f"{FOREIGN}.silrec").decode())

    def test_e_and_l_open_the_editor_and_the_lab(self):
        for key, tool in ("e", "editor"), ("l", "lab"):
            window = WineWindow(self)
            window.press(key)
            window.wait_for_title(f" - {tool}")
            window.settle()
            window.keep_screenshot(tool)
            window.press("ctrl+q")
            window.finish()

    def test_saving_a_file_reloads_it(self):
        self.put(f"{FOREIGN}.json", {**RED, "name": "first"})
        demo = WineWindow(self, f"{FOREIGN}.json")
        demo.wait_for_title("first - LOCAL")
        self.put("new.json", {**GREEN, "name": "second"})
        os.replace(self.folder / "new.json", self.folder / f"{FOREIGN}.json")
        demo.wait_for_title("second - LOCAL")
        self.put(f"{FOREIGN}.json", {**GREEN, "name": "secund"})
        demo.wait_for_title("secund - LOCAL")
        demo.press("Escape")
        demo.finish()

    def test_the_editor_saves_exports_and_recovers(self):
        editor = WineWindow(self, "edit", "campfire")
        editor.command("a", "ctrl+s")
        editor.keep_screenshot("save")
        editor.enter("my fire")
        editor.wait_for_title("my fire.json - editor")
        editor.command("ctrl+e", "Return", "Return")
        wait_for(lambda: self.names() == ["my fire.json", "my fire_sheet.json", "my fire_sheet.png"], "the sheet")
        editor.command("Escape")
        editor.keep_screenshot("exported")
        self.assertGreater(self.pixels_of("my fire_sheet.png")[..., 3].max(), 200)
        count = len(json.loads(self.linux("show", "campfire"))["emitters"])
        self.assertEqual(len(json.loads(self.linux("show", "my fire.json"))["emitters"]), count + 1)

        editor.command("a")
        wait_for(self.unsaved_copies, "the copy of unsaved work")
        editor.kill()
        editor = WineWindow(self, "edit")
        editor.keep_screenshot("recovery")
        editor.command("Return", "ctrl+s")
        wait_for(lambda: len(json.loads(self.linux("show", "my fire.json"))["emitters"]) == count + 2,
                 "the recovered emitter in the file")
        editor.press("ctrl+q")
        editor.finish()
        self.assertEqual(self.unsaved_copies(), [])


if __name__ == "__main__":
    unittest.main()
