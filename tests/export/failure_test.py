"""Refusals, failed writes and Ctrl-C leave every file as it was."""

import os
import pty
import resource
import signal
import time
import unittest

from exports import SQUARE, ExportTest

OUTPUTS = [["a.png", "--sheet", "6x6"], ["f%d.png"], ["a.gif"], ["a.webp"]]


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Failure(ExportTest):
    def setUp(self):
        super().setUp()
        for output in OUTPUTS:
            self.export(SQUARE, *output, "--size", "8x8", "--fps", 5)

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def assert_refused(self, code, words, *parts, **options):
        before = self.files()
        self.assert_fails(code, ["render", *words], *parts, **options)
        self.assertEqual(self.files(), before)

    def test_a_full_disk(self):
        for output in OUTPUTS:
            with self.subTest(output):
                self.assert_refused(1, ["detonation", "-o", *output], "cannot write it",
                                    "File too large", preexec_fn=limit_files_to(10000))

    def test_no_room_for_the_description_alone(self):
        self.assert_refused(1, ["smoke", "-o", *OUTPUTS[0], "--size", "2x2"], "a.json",
                            preexec_fn=limit_files_to(5000))

    def test_a_missing_folder(self):
        for name, *more in OUTPUTS:
            self.assert_refused(1, ["smoke", "-o", "no/" + name, *more], "no/", "No such file")

    @unittest.skipIf(os.geteuid() == 0, "root may write anywhere")
    def test_a_read_only_folder(self):
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        for output in OUTPUTS:
            self.assert_refused(1, ["smoke", "-o", *output], "Permission denied")

    def test_a_folder_in_a_frames_place(self):
        (self.folder / "f7.png").mkdir()
        self.assert_refused(1, ["smoke", "-o", "f%d.png"], "f7.png", "directory")

    def test_a_sheet_never_replaces_its_effect(self):
        self.assert_refused(1, ["effect.json", "-o", "effect.png", "--sheet", "2x2"], "effect.json",
                            "another name")

    def test_impossible_exports(self):
        scene = self.put("scene.json", {"field": {}})
        for words, part in [("smoke -o a.png --sheet 100x100", "too large: 25798 x 25798"),
                            ("smoke -o a.png --sheet 2x2 --duration 1 --fps 5", "holds 4"),
                            ("smoke -o a.gif --duration 1e9", "1000000"),
                            ("smoke -o a.gif --size 4096x4096 --supersample 8", "supersampling"),
                            ("effect.json -o a.gif --at 5", "over after 1 s"),
                            (scene + " -o a.gif --loop", "scene")]:
            with self.subTest(words):
                self.assert_refused(1, words.split(), part)

    def test_wrong_command_lines(self):
        for words, part in [("a.png --duration 1", "--sheet"), ("a.gif --sheet 2x2", ".png"),
                            ("- --sheet 2x2", ".png"), ("f%d%d.png", "one %d"),
                            ("f%d%n.png", "%%"), ("a.gif --premultiplied", "sheet"),
                            ("a.gif --fps 0", "0.01"), ("a.png --sheet 0x2", "COLSxROWS"),
                            ("a.gif --quality 5", ".webp"), ("a.gif --padding 1", "--sheet"),
                            ("a.gif --shutter 1", "--motion-blur")]:
            with self.subTest(words):
                self.assert_refused(2, ["smoke", "-o", *words.split()], part)

    def test_ctrl_c(self):
        before = self.files()
        for name, *more in OUTPUTS:
            slow = ["--duration", 600, "--supersample", 4, "--motion-blur", 64, "--view", "0,0,9,9"]
            with self.subTest(name), self.start(
                    "render", "smoke", "-o", name, *more, *slow,
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                while process.poll() is None and not list(self.folder.glob(".sillage*")):
                    time.sleep(0.005)
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.wait(60), -signal.SIGINT)
                self.assertEqual(self.files(), before)

    def test_a_terminal_shows_progress(self):
        terminal, end = pty.openpty()
        self.addCleanup(os.close, terminal)
        with self.start("render", "smoke", "-o", "a.gif", "--duration", 9000, stderr=end) as process:
            os.close(end)
            shown = os.read(terminal, 100)
            process.terminate()
        self.assertRegex(shown.decode(), r"frames: \d+%")


if __name__ == "__main__":
    unittest.main()
