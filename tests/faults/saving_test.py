"""What the window, the editor and the lab write, with each step of it failing or meeting a signal,
and with allocations failing. TEST_EVERY_FAULT=1 tries all steps, and not a sample."""

import io
import signal
import subprocess
import unittest

from PIL import Image

from rig import (DISK, HEAP, PROGRAM, Fault, Rig, RigTest, changes, read_files, restore_files,
                 sample, visible)
from user import User


def faults(disk_steps, signal_steps, heap_steps):
    """Each run opens a window, so the sample is small."""
    return [*(Fault(DISK, step) for step in sample(disk_steps, 2)),
            *(Fault(DISK, step, lasts=True) for step in sample(disk_steps, 1)),
            *(Fault(DISK, step, signal=signal.SIGKILL) for step in sample(signal_steps, 2)),
            *(Fault(DISK, step, signal=signal.SIGTERM) for step in sample(signal_steps, 0)),
            *(Fault(HEAP, step) for step in sample(heap_steps, 1)),
            *(Fault(HEAP, step, lasts=True) for step in sample(heap_steps, 0))]


def copies(files):
    return [content for name, content in files.items() if name.endswith(".unsaved")]


def results(before, after):
    return {name: account for name, account in changes(before, visible(after)).items()
            if not name.startswith("state")}


class Saving(RigTest):
    def sweep(self, line, prepare, act, check):
        """The faults meet `act`. `check` gets the outcome, once the window has been ended."""
        self.before = read_files(self.folder)
        with Rig(self.folder, [*line.split(), "--size", "320x240"]) as rig:
            def run(fault):
                restore_files(self.folder, self.before)
                user = User(rig)
                prepare(user)
                user.expect(fault)
                act(user)
                self.title = user.title
                return user.terminate(keeps_fault=fault.kind == DISK)

            counted = [run(fault) for fault in
                       (Fault(DISK), Fault(DISK, signal=signal.SIGKILL), Fault(HEAP))]
            self.right = counted[0]
            self.assertEqual(self.right.code, 0, self.right.err)
            self.assertTrue(results(self.before, self.right.files))
            self.assertTrue(all(outcome.steps for outcome in counted))
            for fault in faults(*(outcome.steps for outcome in counted)):
                outcome = run(fault)
                with self.subTest(line, fault=fault, struck=outcome.struck,
                                  err=outcome.err + outcome.crashed):
                    self.assert_ends_well(fault, outcome)
                    check(fault, outcome)

    def assert_ends_well(self, fault, outcome):
        if fault.signal == signal.SIGKILL or outcome.is_a_librarys_crash(fault):
            return
        self.assertIn(outcome.code, (0, 1))
        if outcome.code == 1:
            self.assertRegex(outcome.err, "memory" if fault.kind == HEAP else "No space left")
        self.assertEqual(outcome.files.keys(), visible(outcome.files).keys())

    def assert_whole(self, _, outcome):
        self.assertLessEqual(results(self.before, outcome.files).items(),
                             results(self.before, self.right.files).items())

    def sweep_saving(self, line, edit, save=lambda user: user.press("ctrl+s")):
        def prepare(user):
            user.press("space")
            edit(user)
            user.sleep(2)
            user.wait()
            self.copy = copies(read_files(self.folder))

        def act(user):
            save(user)
            user.wait(2)

        def check(fault, outcome):
            self.assert_whole(fault, outcome)
            self.assertEqual(len(self.copy), 1)
            if results(self.before, outcome.files) != results(self.before, self.right.files):
                self.assertIn("*", self.title)
                self.assertTrue(copies(outcome.files) == self.copy, "the unsaved work is gone")

        self.sweep(line, prepare, act, check)

    def test_the_editor_saves(self):
        self.sweep_saving("edit effect.json", lambda user: user.press("a"))

    def test_the_editor_saves_an_import_with_its_texture(self):
        def save(user):
            user.press("ctrl+s")
            user.wait(3)
            user.type("new.json")
            user.press("return")

        self.sweep_saving("edit packed.plist", lambda user: user.press("a"), save)

    def test_the_lab_saves(self):
        self.sweep_saving("lab scene.json", lambda user: user.press("right", "k"))

    def test_unsaved_work_is_copied(self):
        def prepare(user):
            user.press("space", "a", "ctrl+s", "a")
            user.sleep(2)
            user.wait()
            self.copy = copies(read_files(self.folder))
            user.press("a")

        def check(fault, outcome):
            newest = copies(self.right.files)
            self.assertTrue(len(newest) == 1 and newest != self.copy)
            self.assertTrue(copies(outcome.files) in (self.copy, newest), "the copy is damaged")
            if outcome.code == 0 and copies(outcome.files) != newest:
                self.assertIn("No space left", outcome.err)

        self.sweep("edit effect.json", prepare, lambda user: (user.sleep(2), user.wait()), check)

    def test_a_screenshot(self):
        def check(fault, outcome):
            names = results(self.before, outcome.files).keys()
            self.assertLessEqual(names, {"sillage-002.png"})
            if names:
                Image.open(io.BytesIO(outcome.files["sillage-002.png"])).load()
            elif fault.kind == DISK and not fault.signal:
                self.assertIn("No space left", outcome.err)

        (self.folder / "sillage-001.png").write_text("an earlier one")
        self.sweep("scene.json", lambda user: user.press("space"),
                   lambda user: user.press("f12"), check)

    def test_a_recording(self):
        def act(user):
            user.drop("effect.json")
            user.sleep(1)
            user.wait()

        def check(fault, outcome):
            self.assertEqual(results(self.before, outcome.files).keys(), {"new.silrec"})
            replay = subprocess.run([PROGRAM, "replay", self.folder / "new.silrec"],
                                    capture_output=True, check=False)
            self.assertEqual(replay.returncode, 0, replay.stderr)
            if outcome.code == 0:
                self.assertEqual(replay.stdout, outcome.out)

        self.sweep("scene.json --record new.silrec", lambda user: None, act, check)


if __name__ == "__main__":
    unittest.main()
