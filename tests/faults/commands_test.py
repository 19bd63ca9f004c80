"""Every command, with each allocation failing in turn, and each step of a write failing or
meeting a signal. TEST_EVERY_FAULT=1 tries all steps, and not a sample."""

import re
import signal
import unittest

from rig import (DISK, HEAP, IS_THOROUGH, Fault, Rig, RigTest, changes, read_files, restore_files,
                 sample, visible)

FILM = "--size 8x8 --duration 0.3 --fps 10"
READERS = ["list --scenes", "show detonation", "show effect.json --set speed=[1,2]", "check effect.json scene.json",
           "sample effect.json --at 1 --path path.csv", "replay run.silrec",
           "show fountain.plist", "check fountain.json", "field scene.json --ticks 2 --initial grid.png"]
# With the files that each replaces.
WRITERS = {"field scene.json --ticks 3 -o old.npy --series old.csv": ["old.npy", "old.csv"],
           "field scene.json --ticks 3 -o old.png": ["old.png"],
           "render effect.json --at 1 --size 8x8 -o old.png": ["old.png"],
           "render scene.json --at 0.1 --size 400x240 --legend -o old.png": ["old.png"],
           f"render effect.json {FILM} --sheet 2x2 -o old.png": ["old.png", "old.json"],
           f"render effect.json {FILM} --sheet 2x2 -o new.png": [],
           f"render effect.json {FILM} --loop -o old%d.png": ["old0.png", "old2.png"],
           f"render effect.json {FILM} --path path.csv -o old.gif": ["old.gif"],
           f"render effect.json {FILM} -o old.webp": ["old.webp"],
           "render effect.json --at 1 --size 8x8 --palette 4 -o old.png": ["old.png"],
           f"render effect.json {FILM} --palette 4 --dither -o old.gif": ["old.gif"],
           "import fountain.plist -o old.json": ["old.json"],
           "import fountain.pex -o old.json": ["old.json"],
           "import fountain.json -o old.json": ["old.json"],
           "import packed.plist -o old.json": ["old.json"]}
# The others write just as one of these does.
DISK_WRITERS = [line for line in WRITERS if IS_THOROUGH or not re.search("legend|fountain", line)]
OLD = b'{"frames": {}}'


class Commands(RigTest):
    def sweep(self, lines, counting, faults_of, check, **environment):
        """Calls `check` with each fault's outcome, having set `before` and `right`."""
        start = read_files(self.folder)
        for line in lines:
            self.before = {**start, **dict.fromkeys(WRITERS.get(line, []), OLD)}
            restore_files(self.folder, self.before)
            with Rig(self.folder, line.split(), **environment) as rig:
                self.right = rig.run(counting)
                self.assertEqual(self.right.code, 0, f"{line}: {self.right.err}")
                self.assertGreater(self.right.steps, 0, line)
                self.line, outcome = line, self.right
                for fault in faults_of(self.right.steps):
                    restore_files(self.folder, self.before, outcome.files)
                    outcome = rig.run(fault)
                    with self.subTest(line, fault=fault, struck=outcome.struck, err=outcome.err + outcome.crashed):
                        check(fault, outcome)

    def assert_right_or_refused(self, outcome, cause):
        if outcome.code == 0:
            self.assertEqual(outcome.out, self.right.out)
            self.assertEqual(self.changes(outcome.files), self.changes(self.right.files))
            return
        self.assertEqual(outcome.code, 1)
        self.assertRegex(outcome.err, cause)
        self.assertLessEqual(set(outcome.out.splitlines()), set(self.right.out.splitlines()))
        self.assert_whole(outcome.files)
        if self.line.startswith("render"):
            self.assertEqual(self.changes(outcome.files), {})

    def changes(self, files):
        return changes(self.before, files)

    def assert_whole(self, files):
        """Each file is the old one or the new one, and there are no others."""
        self.assertLessEqual(self.changes(files).items(), self.changes(self.right.files).items())

    def test_memory_runs_out(self):
        def faults_of(count):
            return [Fault(HEAP, step, lasts) for lasts in (False, True)
                    for step in sample(count, 2 if lasts else 8)]

        def check(fault, outcome):
            if outcome.is_a_librarys_crash(fault):
                self.assert_whole(visible(outcome.files))
            else:
                self.assert_right_or_refused(outcome, "memory")

        # FreeType goes on without a glyph or a hinter that it has no memory for, and tells nobody.
        self.sweep([line for line in [*READERS, *WRITERS] if "legend" not in line], Fault(HEAP), faults_of, check)
        self.sweep([line for line in WRITERS if "legend" in line], Fault(HEAP), faults_of,
                   lambda fault, outcome: outcome.code == 0 or check(fault, outcome))

    def test_a_heap_that_cannot_grow_in_place_is_no_lack_of_memory(self):
        self.sweep([*READERS, *WRITERS], Fault(HEAP), lambda count: [], None, RIG_NO_BREAK="1")

    def test_the_disk_fills(self):
        def check(_, outcome):
            self.assert_right_or_refused(outcome, "No space left")

        self.sweep(DISK_WRITERS, Fault(DISK), lambda count: [
            Fault(DISK, step, lasts) for lasts in (False, True)
            for step in sample(count, 3 if lasts else count)], check)
        self.sweep([line for line in WRITERS if re.search("sheet|%d", line)], Fault(DISK),
                   lambda count: [Fault(DISK, step + 1) for step in range(count)], check,
                   RIG_NO_LINKS="1")

    def test_a_signal_comes(self):
        def faults_of(count):
            return [Fault(DISK, step, signal=number) for number, most in
                    [(signal.SIGKILL, 6), (signal.SIGINT, 6), (signal.SIGTERM, 2)]
                    for step in sample(count, most)]

        def check(fault, outcome):
            self.assertEqual(outcome.code, -fault.signal)
            if fault.signal == signal.SIGKILL:
                self.assert_whole(visible(outcome.files))
                return
            self.assert_whole(outcome.files)
            if self.line.startswith("render"):
                self.assertIn(self.changes(outcome.files), [{}, self.changes(self.right.files)])

        self.sweep(DISK_WRITERS, Fault(DISK, signal=signal.SIGKILL), faults_of, check)


if __name__ == "__main__":
    unittest.main()
