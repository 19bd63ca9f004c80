"""Full disks, closed pipes, devices, interrupts and terminals."""

import os
import pty
import resource
import select
import signal
import time
import unittest
from pathlib import Path

from program import ProgramTest

TESTS = Path(__file__).resolve().parents[1]
WRITERS = [["field", "smoke", "--ticks", 50], ["render", "smoke", "--size", "200x130"]]
ENDLESS = ["field", "--ticks", "1e11"]


class Output(ProgramTest):
    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            for words in [["list"], ["--help"], ["show", "smoke"], ["check", "smoke"],
                          ["sample", "snow", "--at", 1], *([*w, "-o", "-"] for w in WRITERS)]:
                self.assert_fails(1, words, "standard output", "No space left", stdout=full)
        for words in WRITERS:
            self.assert_fails(1, [*words, "-o", "/dev/full"], "/dev/full", "No space left")

    def test_a_failed_write_keeps_the_old_file(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

        self.put("kept", "old")
        for words in WRITERS:
            self.assert_fails(1, [*words, "-o", "kept"], "kept", "too large", preexec_fn=limit_files)
            self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_a_bad_place_is_refused_before_the_work(self):
        self.assert_fails(1, [*ENDLESS, "-o", "none/a.csv"], "none/a.csv", "No such file")

    def test_dev_stdout_keeps_the_shells_redirection(self):
        self.put("log", "before\n")
        with open(self.folder / "log", "ab") as log:
            self.data(*WRITERS[0], "-o", "/dev/stdout", stdout=log)
        self.assertEqual((self.folder / "log").read_bytes(), b"before\n" + self.data(*WRITERS[0]))

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as pipe:
            for words in [["sample", "smoke", "--at", 9, "--set", "emission.rate=1e6"], ["list"],
                          ["show", "smoke"], ["check", "smoke"],
                          ["replay", TESTS / "formats/recording-3.silrec"],
                          ["import", TESTS / "import/samples/fountain.pex"],
                          *([*w, "-o", "-"] for w in WRITERS)]:
                self.assert_fails(1, words, "Broken pipe", stdout=pipe)

    def test_an_interrupt_leaves_no_part_of_a_file(self):
        self.put("a.json", {"field": {"width": 4000, "height": 4000}})
        with self.start("field", "a.json", "--ticks", 0, "-o", "a.csv") as process:
            while process.poll() is None and not self.has_written():
                time.sleep(0.001)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.json"])

    def test_an_interrupt_does_not_wait_for_a_tick(self):
        # One tick is about 10^12 updates of a cell: many minutes.
        self.put("a.json", {"field": {"width": 2048, "height": 2048, "spacing": 0.0003, "deposits": [{}]}})
        for number, words in [(signal.SIGINT, ["render", "-o", "a.gif"]), (signal.SIGTERM, ["render", "-o", "a.webp"]),
                              (signal.SIGHUP, ["render", "--sheet", "2x2", "-o", "b.png"]),
                              (signal.SIGINT, ["render", "-o", "a%d.png"]),
                              (signal.SIGTERM, ["field", "--ticks", 9, "--series", "s.csv", "-o", "a.csv"])]:
            with self.subTest(words), self.start(*words, "a.json", preexec_fn=lambda: signal.signal(
                    number, signal.SIG_DFL)) as process:
                try:
                    self.assertTrue(select.select([process.stderr], [], [], 30)[0])
                    self.assertIn(b"sub-steps", process.stderr.readline())
                    self.assertTrue(list(self.folder.glob(".*")))
                    time.sleep(0.5)
                    process.send_signal(number)
                    self.assertEqual(process.wait(timeout=20), -number)
                finally:
                    process.kill()
                self.assertEqual([path.name for path in self.folder.iterdir()], ["a.json"])

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_neither_of_two_outputs_is_replaced_unless_both_are_whole(self):
        self.put("old.csv", "old")
        run = ["field", "fountain", "--ticks", 2]
        self.assert_fails(1, [*run, "--series", "old.csv", "-o", "/dev/full"], "/dev/full", "No space left")
        self.assert_fails(1, [*run, "--series", "/dev/full", "-o", "old.csv"], "/dev/full", "No space left")
        with open("/dev/full", "wb") as full:
            self.assert_fails(1, [*run, "--series", "old.csv", "-o", "-"], "standard output", stdout=full)
            self.assert_fails(1, [*run, "--series", "-", "-o", "old.csv"], "standard output", stdout=full)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_sample_and_show_write_to_a_file_what_they_would_print(self):
        for words in [["sample", "sparks", "--at", 0.3], ["show", "smoke"], ["show", "plume", "--short"]]:
            self.assertEqual(self.data(*words, "-o", "out"), b"")
            self.assertEqual((self.folder / "out").read_bytes(), self.data(*words))
            self.assertEqual(self.data(*words, "-o", "-"), self.data(*words))

    def has_written(self):
        try:
            return any(path.stat().st_size for path in self.folder.glob(".*"))
        except FileNotFoundError:
            return False

    def test_long_work_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        with self.start(*ENDLESS, stderr=terminal) as process:
            is_shown = select.select([screen], [], [], 60)[0]
            process.kill()
        self.assertTrue(is_shown)
        self.assertIn(b"ticks: 0%", os.read(screen, 100))


if __name__ == "__main__":
    unittest.main()
